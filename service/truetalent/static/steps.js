// Why a player is predicted as he is: the steps from the league to him, as a sentence and as a picture.

import { el } from "./dom.js";
import { listed } from "./format.js";
import { mark, scaleOver, track } from "./ranges.js";
import { stepWords } from "./words.js";

/** Each of `changes` with where it goes `from` and `to`, and its `size` as shown, if that is anything. */
export function movesFrom(stat, start, changes, end) {
  let total = start;
  return changes
    .map((each) => ({ ...each, from: total, to: (total = each.to ?? total + each.change) }))
    .map((move, at) => ({ ...move, size: stat.gap(move.from, at === changes.length - 1 ? end : move.to) }))
    .filter(({ size }) => size);
}

export function reasons(side, stat, { steps: [league, ...others], predicted }) {
  // A report holds where each step leads, and a reply what it changes.
  const start = league.to ?? league.change;
  const moves = movesFrom(stat, start, others, predicted).map((move) => ({ ...move, ...stepWords(side, stat, move) }));
  return [
    el("p.reasons", sentence(stat, start, moves, predicted)),
    waterfall(stat, ["League", start], moves, predicted),
  ];
}

function sentence(stat, league, moves, predicted) {
  // What he is measured against is said once.
  const hasMoved = (name) => moves.some(({ step }) => step === name);
  const yardsticks = [
    hasMoved("projection") ? "was projected" : hasMoved("history") && "his earlier seasons suggested",
  ];
  const told = ({ words, compares }) => (compares ? `${words} than ${yardsticks.pop() || "expected"}` : words);
  const clause = ([verb, way]) => {
    const among = moves.filter(({ size }) => size * way > 0).sort((a, b) => (b.size - a.size) * way);
    // The unit is said once.
    const amount = (size, at) => (at ? stat.points(size).split(" ")[0] : stat.points(size));
    return among.length
      ? `${verb} ${listed(among.map((move, at) => `${amount(move.size, at)} for ${told(move)}`))}. `
      : "";
  };
  const ways = [
    ["Add", 1],
    ["Take off", -1],
  ];
  // The one that wins comes first.
  if (predicted < league) ways.reverse();
  const moved = ways.map(clause).join("") || "Nothing known of him moves that. ";
  return [
    `The league's ${stat.label} from here should be ${stat.text(league)}. ${moved}`,
    el("strong", `Expect ${stat.text(predicted)}.`),
  ];
}

export function waterfall(stat, [title, start], moves, predicted) {
  const place = scaleOver([start, predicted, ...moves.map(({ to }) => to)]);
  const line = (classes, label, drawn, text) =>
    el(`div${classes}`, el("dt", label), el("dd", track(mark("rule", place, start), drawn), el("span", text)));
  return el(
    "dl.bars.steps",
    line("", title, mark("dot.plain", place, start), stat.text(start)),
    moves.map(({ label, from, to, size }) =>
      line("", label, mark(`step${stat.tone(size)}`, place, from, to), stat.move(size)),
    ),
    line(".total", "Predicted", mark("dot", place, predicted), stat.text(predicted)),
  );
}
