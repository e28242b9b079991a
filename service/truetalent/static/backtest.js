// The view of a finished backtest, for the page and the report.

import { el, simpleTable } from "./dom.js";
import { figureCard } from "./figures.js";
import { NONE, count, decimals, levelText, percent } from "./format.js";
import { heading } from "./heading.js";
import { sideOf } from "./sides.js";

export function backtestView({ job, plots }, actions) {
  const side = sideOf(job);
  const stat = side.stats[job.options.stat ?? side.usualStat];
  const ranked = job.results
    .map((result, at) => ({ ...result, label: plots.labels[at] }))
    .sort((a, b) => a.rank - b.rank);
  const [best] = ranked;
  const facts = [stat.label, `${count(best.scored, side.line)} scored`, count(best.seasons.length, "season")];
  const ofRate = stat.isRate ? [100, 2, "percentage points of "] : [1000, 1, "points of "];
  const [scale, places, unit] = stat.isRate || stat.isAverage ? ofRate : [1, stat.decimals + 1, ""];
  const points = (miss) => (miss == null ? NONE : (miss * scale).toFixed(places));
  // With few players, luck alone may account for all of the error.
  const typical = (miss) => (miss === 0 ? "lost in luck" : points(miss));
  const paper = stat.name === "avg";
  const columns = [
    ["talent_error", "Typical miss", typical, `in ${unit}${stat.label}, once luck is taken out.`],
    ["rmse", "With luck", points, "the same, against what the players went on to do."],
    [
      "tse",
      "Error ratio",
      (ratio) => decimals(ratio, 3),
      "squared error, where taking averages at face value is 1. The ranks follow it.",
    ],
    [
      "paired_se",
      "Std. error",
      paper ? (se) => decimals(se, 3) : points,
      "that of the gap to the best. A gap under twice this may be chance.",
    ],
    [
      "coverage",
      `In ${levelText(job.options.level)} range`,
      percent,
      "how often the result fell inside the predicted range.",
    ],
  ].filter(([field]) => ranked.some((result) => result[field] != null));
  const method = ["Method", ".words.wraps", (result) => `${result.rank}.\u00a0${result.label}`];
  const scores = columns.map(([field, title, text], at) => [title, at ? "" : ".main", (result) => text(result[field])]);
  const table = simpleTable([method, ...scores], ranked);
  const legend = columns.map(([, title, , about]) => [el("strong", `${title}: `), `${about} `]);
  return [
    heading("backtest", job, facts, actions),
    el(
      "section.card.scores",
      job.summary && el("p.sentence", job.summary),
      el("div.table", table),
      el("p.hint", legend),
    ),
    el(
      "div.pair",
      plots.figures.map((figure) => figureCard(figure)),
    ),
  ];
}
