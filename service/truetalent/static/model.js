// The fitted model's own numbers, folded away for whoever checks it.

import { el } from "./dom.js";
import { valueText } from "./format.js";

export function modelCard({ model, groups }) {
  const brief = (value) => (typeof value === "number" ? +value.toPrecision(4) : value);
  const line = ([name, value]) =>
    value != null && el("tr", el("td.words", name), el("td.wraps", valueText(brief(value))));
  const part = (title, values) => el("table", el("caption", title), el("tbody", Object.entries(values).map(line)));
  const ofGroup = ({ group, fitted, coefficients, diagnostics }) =>
    part(`Coefficients and diagnostics: ${group}, ${fitted.toLocaleString("en-US")} fitted`, {
      ...coefficients,
      ...diagnostics,
    });
  return el(
    "details.card.model",
    el("summary", "The fitted model"),
    el("div.pair", part("Options", model), groups.map(ofGroup)),
  );
}
