// Who has moved since an earlier date, and who is likeliest to from here.

import { playerLink } from "./columns.js";
import { el, simpleTable } from "./dom.js";
import { thousandths } from "./format.js";
import { gap } from "./stats.js";

const MOST_MOVERS = 3;

/** Those of `rows` whose predictions have moved most, each way. */
export function moversSince(roster, stat, rows, { text, values }) {
  const moved = roster.sorted(
    rows.filter((row) => thousandths(values[row] ?? 0)),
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
            among
              .slice(0, MOST_MOVERS)
              .map((row) => el("li", playerLink(roster, row), " ", stat.move(thousandths(values[row])))),
          )
        : el("p.hint", "Nobody here."),
    );
  const better = (row) => values[row] * stat.up > 0;
  return [side("Better", moved.filter(better)), side("Worse", moved.filter((row) => !better(row)).reverse())];
}

/** `movers` are the whole fit's, as the plots' route gives them. */
export function moversToCome(roster, stat, movers) {
  const { observed, predicted } = roster.columns.stats[stat.name];
  const columns = [
    ["Player", ".words.who", (row) => playerLink(roster, row)],
    ["So far", "", (row) => stat.text(observed[row])],
    ["Predicted", ".main", (row) => stat.text(predicted[row])],
    ["vs. so far", "", (row) => stat.move(gap(observed[row], predicted[row]))],
  ];
  return ["rise", "fall"].map((way) => {
    const rows = movers.stats[stat.name][way];
    return el(
      "section.card",
      el("h2", `${stat.label} likeliest to ${way}`),
      rows.length ? simpleTable(columns, rows) : el("p.empty", "Nobody, by this method."),
      el("p.hint", `Among all ${movers.among}.`),
    );
  });
}
