// Why a player is predicted as he is: the steps from the league to him, as a sentence and as a picture.

import { el } from "./dom.js";
import { listed } from "./format.js";
import { mark, scaleOver, track } from "./ranges.js";
import { gap } from "./stats.js";

// For each step, its label in the picture and its words in the sentence.
const STEP_WORDS = {
  role: ["Playing time", "his playing time"],
  age: ["Age", "his age"],
  history: ["Earlier seasons", "his earlier seasons"],
  minors: ["Minor leagues", "his minor-league record"],
  projection: ["Preseason projection", "his preseason projection"],
  features: ["Your own columns", "your own columns"],
  strikeouts: ["Strikeouts", "his strikeouts"],
  walks: ["Walks", "his walks"],
  power: ["Power", "his power"],
  balls_in_play: ["Balls in play", "his balls in play"],
  contact_quality: ["Contact quality", "his contact quality"],
  hits: ["Hits this season", "his hits this season"],
  this_season: ["This season", "this season"],
  covariates: ["Role and profile", "his role and profile"],
  current_projection: ["Current projection", "his current projection"],
  pitcher: ["Being a pitcher", "being a pitcher"],
  max_shift: ["Held near his line", "the limit asked for"],
  limit: ["Held near his line", "the limit asked for"],
};

function stepWords(step) {
  const words = step.replaceAll("_", " ");
  return Object.hasOwn(STEP_WORDS, step) ? STEP_WORDS[step] : [words[0].toUpperCase() + words.slice(1), words];
}

export function reasons(stat, { steps: [league, ...others], predicted }) {
  let total = league.change;
  const moves = others
    .map(({ step, change }) => ({ words: stepWords(step), from: total, to: (total += change) }))
    .map((move, at) => ({ ...move, size: gap(move.from, at === others.length - 1 ? predicted : move.to) }))
    .filter(({ size }) => size);
  return [
    el("p.sentence", sentence(stat, league.change, moves, predicted)),
    waterfall(stat, league.change, moves, predicted),
  ];
}

function sentence(stat, league, moves, predicted) {
  const side = (verb, way) => {
    const among = moves.filter(({ size }) => size * way > 0).sort((a, b) => (b.size - a.size) * way);
    // The unit is said once.
    const amount = (size, at) => (at ? stat.points(size).split(" ")[0] : stat.points(size));
    return among.length
      ? `${verb} ${listed(among.map(({ size, words }, at) => `${amount(size, at)} for ${words[1]}`))}. `
      : "";
  };
  const sides = [side("Add", 1), side("Take off", -1)];
  // The side that wins comes first.
  if (predicted < league) sides.reverse();
  const moved = sides.join("") || "Nothing known of him moves that. ";
  return [
    `The league's ${stat.label} is ${stat.text(league)}. ${moved}`,
    el("strong", `Expect ${stat.text(predicted)}.`),
  ];
}

function waterfall(stat, league, moves, predicted) {
  const place = scaleOver([league, predicted, ...moves.map(({ to }) => to)]);
  const line = (classes, label, drawn, text) =>
    el(`div${classes}`, el("dt", label), el("dd", track(mark("rule", place, league), drawn), el("span", text)));
  return el(
    "dl.bars.steps",
    line("", "League", mark("dot.plain", place, league), stat.text(league)),
    moves.map(({ words, from, to, size }) =>
      line("", words[0], mark(`step${stat.tone(size)}`, place, from, to), stat.move(size)),
    ),
    line(".total", "Predicted", mark("dot", place, predicted), stat.text(predicted)),
  );
}
