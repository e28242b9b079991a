// Why a player is predicted as he is: the steps from the league to him, as a sentence and as a picture.

import { el } from "./dom.js";
import { listed } from "./format.js";
import { mark, scaleOver, track } from "./ranges.js";

// For each step, its label in the picture and its words in the sentence. This season's skills have two wordings, for
// more of the skill and for less, since they tell only how he has differed from what was expected of him.
const STEP_WORDS = {
  role: ["Playing time", "his playing time"],
  age: ["Age", "his age"],
  history: ["Earlier seasons", "his earlier seasons"],
  minors: ["Minor leagues", "his minor-league record"],
  projection: ["Preseason projection", "his preseason projection"],
  features: ["Your own columns", "your own columns"],
  strikeouts: ["Strikeouts", "fewer strikeouts than expected", "more strikeouts than expected"],
  walks: ["Walks", "more walks than expected", "fewer walks than expected"],
  power: ["Power", "more power than expected", "less power than expected"],
  balls_in_play: ["Balls in play", "more hits in play than expected", "fewer hits in play than expected"],
  growth: ["Growth", "what players gain or lose at his stage"],
  batted_balls: ["Batted balls", "how hard and how high he hits the ball"],
  whiffs: ["Whiffs", "how often he swings and misses"],
  speed: ["Speed", "his sprint speed"],
  steals: ["Steals", "what his steals say of him"],
  seasons_ahead: ["Seasons ahead", "how he will age"],
  park: ["Park", "the park"],
  platoon: ["Pitcher's hand", "the pitcher's hand"],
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

// The stats that more of a skill is sure to improve. A walk, say, is no help to an average.
const BETTER_FOR = {
  strikeouts: ["avg", "obp", "slg", "ops", "woba", "k_rate"],
  walks: ["obp", "ops", "woba", "bb_rate"],
  power: ["avg", "obp", "slg", "ops", "woba", "hr_rate"],
  balls_in_play: ["avg", "obp", "slg", "ops", "woba"],
};

function worded(side, stat, move) {
  const [label, better, worse] = stepWords(move.step);
  if (!worse) return { ...move, label, words: better };
  const plain = `his ${label.toLowerCase()} this season`;
  const words = BETTER_FOR[move.step].includes(stat.name) ? (move.size * stat.up > 0 ? better : worse) : plain;
  return { ...move, label, words };
}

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
  const moves = movesFrom(stat, start, others, predicted).map((move) => worded(side, stat, move));
  return [
    el("p.reasons", sentence(stat, start, moves, predicted)),
    waterfall(stat, ["League", start], moves, predicted),
  ];
}

function sentence(stat, league, moves, predicted) {
  const clause = (verb, way) => {
    const among = moves.filter(({ size }) => size * way > 0).sort((a, b) => (b.size - a.size) * way);
    // The unit is said once.
    const amount = (size, at) => (at ? stat.points(size).split(" ")[0] : stat.points(size));
    return among.length
      ? `${verb} ${listed(among.map(({ size, words }, at) => `${amount(size, at)} for ${words}`))}. `
      : "";
  };
  const clauses = [clause("Add", 1), clause("Take off", -1)];
  // The one that wins comes first.
  if (predicted < league) clauses.reverse();
  const moved = clauses.join("") || "Nothing known of him moves that. ";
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
