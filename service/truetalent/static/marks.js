// The mark that a player's chances are of beating, as people type it.

import { change } from "./address.js";
import { el, fill } from "./dom.js";

/** Null where the text could mean several things, or nothing. */
function readMark(stat, text) {
  const [, digits, percentSign] =
    text
      .trim()
      .replace(",", ".")
      .match(/^(\d*\.?\d+)\s*(%?)$/) ?? [];
  if (!digits) return null;
  const number = Number(digits);
  // For a percentage, .08 may be 8% and .8 may be 0.8%.
  if (stat.isRate) return percentSign || number >= 1 ? number / 100 : null;
  if (percentSign) return null;
  // People say "340" for .340, or for an ERA of 3.40.
  return /^\d{3,4}$/.test(digits) ? stat.amount(number) : number;
}

/** The field, and after it `chances`, which give way to a message while what is typed can't be read. */
export function markField(stat, threshold, chances) {
  const message = el("span.misread", { role: "status" });
  function onchange({ target }) {
    const mark = readMark(stat, target.value);
    const isRead = mark != null && mark <= stat.ceiling;
    target.ariaInvalid = chances.hidden = !isRead;
    fill(message, !isRead && `Write the mark as in ${stat.text(threshold)}, up to ${stat.text(stat.ceiling)}.`);
    if (isRead) change({ mark: +mark.toFixed(3) });
  }
  const field = el("input.mark", {
    value: stat.text(threshold),
    inputmode: "decimal",
    "aria-label": `${stat.label} to beat`,
    "data-focus": "mark",
    onchange,
  });
  return [field, message, chances];
}
