// What the page calls the steps, skills and flags of a prediction.

import { average, capitalised, rate } from "./format.js";

// For each step, its label in the picture and its words in the sentence.
const STEP_WORDS = {
  role: ["Playing time", "his playing time"],
  age: ["Age", "his age"],
  hand: ["Hand", "the hand that he throws with"],
  history: ["Earlier seasons", "his earlier seasons"],
  minors: ["Minor leagues", "his minor-league record"],
  projection: ["Preseason projection", "his preseason projection"],
  features: ["Your own columns", "your own columns"],
  growth: ["Growth", "what players gain or lose at his stage"],
  batted_balls: ["Batted balls", "how the ball comes off the bat"],
  ground_balls: ["Ground balls", "his share of ground balls"],
  whiffs: ["Whiffs", "swings and misses"],
  velocity: ["Velocity", "his fastball"],
  speed: ["Speed", "his sprint speed"],
  steals: ["Steals", "what his steals say of him"],
  seasons_ahead: ["Seasons ahead", "how he will age"],
  relief: ["Role", "his role as a starter or reliever"],
  defence: ["Fielders", "his club's fielders"],
  park: ["Park", "the park"],
  platoon: ["Pitcher's hand", "the pitcher's hand"],
  contact_quality: ["Contact quality", "the quality of contact"],
  hits: ["Hits this season", "his hits this season"],
  this_season: ["This season", "this season"],
  covariates: ["Role and profile", "his role and profile"],
  current_projection: ["Current projection", "his current projection"],
  pitcher: ["Being a pitcher", "being a pitcher"],
  position_player: ["Not a pitcher", "being a position player"],
  max_shift: ["Held near his line", "the limit asked for"],
  limit: ["Held near his line", "the limit asked for"],
};

// This season's skills tell only how he has differed from what was expected. Each has a label, the words for better
// and for worse, and the stats that better is sure to improve: a walk, say, is no help to an average.
const BATTING_LINE = ["avg", "obp", "slg", "ops", "woba"];
const PITCHING_LINE = ["era", "fip", "whip"];
const SKILL_STEPS = {
  batting: {
    strikeouts: ["Strikeouts", "fewer strikeouts", "more strikeouts", [...BATTING_LINE, "k_rate"]],
    walks: ["Walks", "more walks", "fewer walks", ["obp", "ops", "woba", "bb_rate"]],
    power: ["Power", "more power", "less power", [...BATTING_LINE, "hr_rate"]],
    balls_in_play: ["Balls in play", "more hits in play", "fewer hits in play", BATTING_LINE],
  },
  pitching: {
    strikeouts: ["Strikeouts", "more strikeouts", "fewer strikeouts", [...PITCHING_LINE, "k_rate", "k_per_9"]],
    walks: ["Walks", "fewer walks", "more walks", [...PITCHING_LINE, "bb_rate", "bb_per_9"]],
    home_runs: ["Home runs", "fewer home runs", "more home runs", [...PITCHING_LINE, "hr_rate"]],
    balls_in_play: ["Balls in play", "fewer hits in play", "more hits in play", ["era", "whip"]],
    stranding: ["Runners stranded", "more runners stranded", "fewer runners stranded", ["era"]],
  },
};

const entryOf = (table, name) => (Object.hasOwn(table, name) ? table[name] : null);

/** A step's `label` and `words`. Those of one that `compares` want a "than" after them. */
export function stepWords(side, stat, { step, size }) {
  const skill = entryOf(SKILL_STEPS[side.name], step);
  if (!skill) {
    const plain = step.replaceAll("_", " ");
    const [label, words] = entryOf(STEP_WORDS, step) ?? [capitalised(plain), plain];
    return { label, words };
  }
  const [label, better, worse, improved] = skill;
  if (!improved.includes(stat.name)) return { label, words: `his ${label.toLowerCase()} this season` };
  return { label, words: size * stat.up > 0 ? better : worse, compares: true };
}

// For each skill of his line, its label in the picture, how its own rate is written, and the words that follow that.
const SKILL_WORDS = {
  strikeouts: ["Strikeouts", rate, "strikeout rate"],
  walks: ["Walks", rate, "walk rate"],
  power: ["Home runs", rate, "home-run rate"],
  home_runs: ["Home runs", rate, "home-run rate"],
  balls_in_play: ["Balls in play", average, "on balls in play"],
  doubles: ["Doubles and triples", rate, "of hits in play for extra bases"],
  stranding: ["Runners stranded", rate, "of runners stranded"],
};
export const skillWords = (skill) => entryOf(SKILL_WORDS, skill);

const FLAG_NOTES = {
  few_at_bats: "He has very few at-bats, so his own line says little.",
  few_batters_faced: "He has faced very few batters, so his own line says little.",
  outside_fit: "He lies outside the range of the fitted players, and is treated like the nearest of them.",
  unseen_group: "The fit saw no players of his kind (pitcher or position player).",
  missing_covariate: "One of the columns that the method uses is missing for him.",
  likely_pitcher: "He is not marked as a pitcher, but bats like one and is predicted as one.",
  likely_position_player: "He is not marked as a position player, but pitches like one and is predicted as one.",
  no_record: "Nothing is known of him: he has no line at any level, and no projection.",
  unknown_hand: "Which side he bats from is not known, so the pitcher's hand tells little.",
  limited: "His prediction is held near his own line, as was asked.",
};
export const flagNote = (flag) => entryOf(FLAG_NOTES, flag) ?? flag;
