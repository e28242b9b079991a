// Who was matched: how each further file was joined to this season's, and the near names that were not.

import { el, fill } from "./dom.js";
import { count, dotted } from "./format.js";

const personText = ({ id, name }) => name ?? id;

/** `settle`, if given, is called with the pairs that are ticked as one man, as the option `same` takes them. */
export function matchingCard({ matching }, settle) {
  if (!matching?.length) return null;
  const alike = matching.reduce((total, file) => total + file.alike.length, 0);
  const ticked = () => [...new Set([...card.querySelectorAll(":checked")].map(({ value }) => value))];
  const again = el("button.primary", { disabled: "", onclick: () => settle(ticked()) }, "Fit again with these as one");
  const facts = dotted([count(matching.length, "further file"), alike && `${count(alike, "pair")} of near names`]);
  const card = el(
    "details.card.matching",
    { onchange: () => (again.disabled = !ticked().length) },
    el("summary", "Who was matched ", el("span.hint", facts)),
    matching.map((file) => matchedFile(file, Boolean(settle))),
    Boolean(settle && alike) && again,
  );
  return card;
}

function matchedFile({ file, by_id, by_name, unmatched, missing, alike }, canTick) {
  function pairLine(pair) {
    const text = `${personText(pair[0])}, and in this file ${personText(pair[1])}`;
    return el("li", canTick ? el("label", el("input", { type: "checkbox", value: asSame(pair) }), text) : text);
  }
  const [byId, byName] = [by_id, by_name].map((number) => number.toLocaleString("en-US"));
  return el(
    "section",
    el("h3", file),
    el("p", `${count(by_id + by_name, "player")} joined: ${byId} by id and ${byName} by name.`),
    alike.length > 0 && [
      el("p.hint", "Near names that were not joined.", canTick && " Tick each pair that is one man."),
      el("ul.pairs", alike.map(pairLine)),
    ],
    peopleList("only in this file", unmatched),
    peopleList("only in this season's file", missing),
  );
}

/** By name where that tells them apart, since an id may be a row's number, and another man's next week. */
function asSame(pair) {
  const byName = pair[0].name !== pair[1].name;
  return pair.map(({ id, name }) => (byName && name && !/[,:]/.test(name) ? name : id)).join(":");
}

/** Written when it is opened, as it may hold thousands. */
function peopleList(where, people) {
  const names = el("p.people");
  const ontoggle = () => fill(names, people.map(personText).join(" · "));
  return (
    people.length > 0 && el("details", { ontoggle }, el("summary", `${count(people.length, "player")} ${where}`), names)
  );
}
