// Who has moved since an earlier date, and who is likeliest to from here.

import { playerLink } from "./columns.js";
import { el, simpleTable } from "./dom.js";

const MOST_MOVERS = 3;

/** Those of `rows` whose predictions have moved most, each way. */
export function moversSince(roster, stat, rows, { text, values }) {
  if (values.every((size) => size == null)) {
    const why = `that fit can't give ${stat.label} for these games, or has none of these players`;
    return el("p.unmoved", `No moves can be shown since ${text}: ${why}.`);
  }
  const moved = roster.sorted(
    rows.filter((row) => values[row]),
    (row) => values[row] * stat.up,
    true,
  );
  const side = (title, among) =>
    el(
      "div",
      el("h2", `${title} since ${text}`),
      among.length
        ? el(
            "ul",
            among.slice(0, MOST_MOVERS).map((row) => el("li", playerLink(roster, row), " ", stat.move(values[row]))),
          )
        : el("p.hint", "Nobody here."),
    );
  const better = (row) => values[row] * stat.up > 0;
  return [side("Better", moved.filter(better)), side("Worse", moved.filter((row) => !better(row)).reverse())];
}

/** `movers` are the whole fit's, as the plots' route gives them. */
export function moversToCome(roster, stat, movers) {
  const { observed, predicted } = roster.columns.stats[stat.name];
  if (observed.every((value) => value == null)) return null;
  const toCome = (row) => stat.gap(observed[row], predicted[row]);
  const columns = [
    ["Player", ".words.who", (row) => playerLink(roster, row)],
    ["So far", "", (row) => stat.text(observed[row])],
    ["Predicted", ".main", (row) => stat.text(predicted[row])],
    ["vs. so far", "", (row) => stat.move(toCome(row))],
  ];
  return ["rise", "fall"].map((way) => {
    const rows = roster.sorted(movers.stats[stat.name][way], toCome, way === "rise");
    return el(
      "section.card",
      el("h2", `${stat.label} likeliest to ${way}`),
      rows.length ? simpleTable(columns, rows) : el("p.empty", "Nobody, by this method."),
      el("p.hint", `Among all ${movers.among}.`),
    );
  });
}
