// What the page calls the options of a request.

import { given } from "./dom.js";
import { valueText } from "./format.js";

const OPTION_LABELS = new Map([["name", "Name"], ...given.fields.map(({ name, label }) => [name, label])]);

// Names that messages use, and that are no field of the form.
const OTHER_WORDS = new Map([
  ["future_at_bats", "at-bats to come"],
  ["future_plate_appearances", "plate appearances to come"],
  ["future_innings", "innings to come"],
  ["seasons_ahead", "Games"],
]);
// A user's own text, which stands in quotes; a route; or a name that may be an option's, perhaps with a value to come.
const NAMED = /(?<!\w)(['"]).*?\1|GET \/\w+|`?\b([a-z]+(?:_[a-z]+)+|[a-z]+(?==))\b`?(=?)/g;

/** A message of the server's, with its options called what the form calls them. */
export function inFormWords(message) {
  return message.replace(NAMED, (whole, quote, name, equals) => {
    if (quote) return whole;
    if (!name) return "“New and stored”";
    if (OPTION_LABELS.has(name)) return `“${OPTION_LABELS.get(name)}”${equals && ": "}`;
    return OTHER_WORDS.get(name)?.concat(equals && ": ") ?? whole;
  });
}

export const optionLabel = (name) => OPTION_LABELS.get(name) ?? name;
export const optionText = (name, value) =>
  value === true ? optionLabel(name) : `${optionLabel(name)}: ${valueText(value)}`;
