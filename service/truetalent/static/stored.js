// The stored fits and backtests, with a search. The lists keep themselves up to date.

import { pause, read, withQuery } from "./api.js";
import { el, fill, onChange, problem } from "./dom.js";
import { isUnfinished, jobTitle, storedFacts } from "./heading.js";

const LISTED_AT_ONCE = 8;
const MOST_LISTED = 1000;
// In milliseconds: while one is unfinished, and otherwise.
const [SOON, LATER] = [1500, 4000];

export function showStored(within, left) {
  const lists = ["fit", "backtest"].map((kind) => storedList(kind, left));
  const oninput = ({ target }) => lists.forEach(({ show }) => show(target.value.trim()));
  const search = el("input", {
    type: "search",
    value: within.querySelector("input")?.value,
    maxlength: 200,
    placeholder: "Search by name",
    "aria-label": "Search stored fits",
    oninput,
  });
  fill(within, el("h2", "Stored fits"), search, lists[0].element, el("h2", "Stored backtests"), lists[1].element);
  lists.forEach(({ show }) => show(search.value.trim()));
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
    const list = onChange((reply) => {
      const { [`${kind}s`]: jobs, next } = JSON.parse(reply);
      const none = el("p.hint", search ? "None has such a name." : "None yet.");
      const items = jobs.map((job) => item(kind, job));
      fill(element, jobs.length ? el("ul.stored", items) : none, next && limit < MOST_LISTED && older);
    });
    try {
      for (;;) {
        const reply = await read(withQuery(`${kind}s`, { search, limit }), signal);
        list(JSON.stringify(reply));
        do await pause(reply[`${kind}s`].some(isUnfinished) ? SOON : LATER);
        while (document.hidden && !signal.aborted);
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
