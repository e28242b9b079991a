// The stored fits and backtests, with a search. A list that shows unfinished ones keeps itself up to date.

import { pause, read, withQuery } from "./api.js";
import { el, fill, problem } from "./dom.js";
import { isUnfinished, jobTitle, storedFacts } from "./heading.js";

const LISTED_AT_ONCE = 8;
const MOST_LISTED = 1000;
const REFRESH_MILLISECONDS = 1500;

export function showStored(within, left) {
  const lists = ["fit", "backtest"].map((kind) => storedList(kind, left));
  const oninput = ({ target }) => lists.forEach(({ show }) => show(target.value.trim()));
  const search = el("input", {
    type: "search",
    maxlength: 200,
    placeholder: "Search by name",
    "aria-label": "Search stored fits",
    oninput,
  });
  fill(within, el("h2", "Stored fits"), search, lists[0].element, el("h2", "Stored backtests"), lists[1].element);
  lists.forEach(({ show }) => show(""));
}

function storedList(kind, left) {
  const element = el(`div.${kind}s`);
  let showing;

  async function show(search, limit = LISTED_AT_ONCE) {
    showing?.abort();
    const signal = AbortSignal.any([left, (showing = new AbortController()).signal]);
    const older = el(
      "button.link",
      { onclick: () => show(search, Math.min(4 * limit, MOST_LISTED)), "data-focus": "older" },
      "Older",
    );
    try {
      for (;;) {
        const { [`${kind}s`]: jobs, next } = await read(withQuery(`${kind}s`, { search, limit }), signal);
        const none = el("p.hint", search ? "None has such a name." : "None yet.");
        fill(
          element,
          jobs.length
            ? el(
                "ul.stored",
                jobs.map((job) => item(kind, job)),
              )
            : none,
          next && limit < MOST_LISTED && older,
        );
        if (!jobs.some(isUnfinished)) return;
        await pause(REFRESH_MILLISECONDS);
      }
    } catch (error) {
      if (!signal.aborted) fill(element, problem(error));
    }
  }

  return { element, show };
}

function item(kind, job) {
  return el(
    "li",
    el("a", { href: `#/${kind}s/${job.id}`, "data-focus": job.id }, jobTitle(kind, job)),
    job.status !== "succeeded" && el("span.tag", job.status),
    job.holds_name && el("span.tag.current", { title: "The name points to this one" }, "current"),
    el("p.hint", storedFacts(kind, job)),
  );
}
