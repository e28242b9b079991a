// Why a player will move from his own line: what each skill has been, and what it should be.

import { el } from "./dom.js";
import { listed } from "./format.js";
import { movesFrom, waterfall } from "./steps.js";
import { skillWords } from "./words.js";

const MOST_CAUSES = 2;

/** Nothing, for one who has no line to start from. */
export function fromHisLine(stat, { observed, predicted, from_observed: skills }) {
  if (observed == null || !skills) return null;
  const moves = movesFrom(stat, observed, skills, predicted);
  const whole = stat.gap(observed, predicted);
  const told = moves.filter(({ skill, so_far }) => skillWords(skill) && so_far != null);
  const causes = told
    .filter(({ size }) => size * whole > 0)
    .sort((a, b) => Math.abs(b.size) - Math.abs(a.size))
    // A second cause is named only if it is a fair part of the first.
    .filter(({ size }, at, [first]) => at < MOST_CAUSES && 3 * Math.abs(size) >= Math.abs(first.size));
  const expect = whole ? `Expect ${stat.points(whole)} ${whole > 0 ? "more" : "less"}` : "Expect the same";
  const because = causes.length ? `, because ${listed(causes.map(causeText))}.` : ".";
  const labelled = moves.map((move) => ({ ...move, label: skillLabel(move) }));
  return [
    el("p.sentence", `His ${stat.label} is ${stat.text(observed)} so far. `, el("strong", expect), because),
    told.length > 0 && waterfall(stat, ["So far", observed], labelled, predicted),
  ];
}

function causeText({ skill, so_far, expected }) {
  const [, text, words] = skillWords(skill);
  return `his ${text(so_far)} ${words} should be about ${text(expected)}`;
}

function skillLabel({ skill, so_far, expected }) {
  if (!skillWords(skill)) return skill === "max_shift" ? "Held near his line" : "The rest of his line";
  const [label, text] = skillWords(skill);
  return [label, el("small", ` ${text(so_far)}\u00a0→\u00a0${text(expected)}`)];
}
