// A report's script. plots/report.py joins it with the modules that it imports.

import { backtestView } from "./backtest.js";
import { showBoard } from "./board.js";
import { fill, given } from "./dom.js";
import { recordAt } from "./roster.js";
import { sideOf } from "./sides.js";

async function explainedFromReport(id, stat) {
  const row = given.predictions.id.indexOf(id);
  const player = recordAt(given.predictions, row);
  const his = (entry) =>
    Object.fromEntries(Object.entries(entry).map(([field, each]) => [field, Array.isArray(each) ? each[row] : each]));
  for (const [list, entries] of Object.entries(given.reasons[stat.name]))
    player.stats[stat.name][list] = entries.map(his);
  return player;
}

const reportRoot = document.getElementById("result");
if (given.kind === "fit") showBoard(reportRoot, { ...given, side: sideOf(given.job), explained: explainedFromReport });
else fill(reportRoot, backtestView(given));
