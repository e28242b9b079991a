// The stats, each of which writes its own values and knows which way is up.
// A move is counted in units of the last digit that is shown.

import { el, given } from "./dom.js";
import { NONE, average, count, rate, rounded, sign } from "./format.js";

export const FIELDING = "Fielding is not measured: WAR takes your own figure for it (fielding_runs), or 0.";

class Stat {
  constructor({ name, label, ceiling, higher_is_better, is_rate, caveat, decimals = 3 }) {
    Object.assign(this, { name, label, ceiling, caveat, decimals, isRate: is_rate, up: higher_is_better ? 1 : -1 });
  }

  text(value) {
    return this.isRate ? rate(value) : average(value);
  }

  span(low, high) {
    return low == null ? NONE : `${this.text(low).replace("%", "")}–${this.text(high)}`;
  }

  /** The move between two values as they are shown. Every move is taken so, and the sums on the page come out. */
  gap(from, to) {
    return from == null ? null : rounded(to, this.decimals) - rounded(from, this.decimals);
  }

  /** A move on the stat's own scale. */
  amount(size) {
    return size == null ? null : size / 10 ** this.decimals;
  }

  /** A move in words. */
  points(size) {
    return count(Math.abs(size) / (this.isRate ? 10 : 1), this.isRate ? "percentage point" : "point");
  }

  /** The class that colours a move of this sign. */
  tone(size) {
    return size ? (size * this.up > 0 ? ".good" : ".bad") : "";
  }

  /** A move, signed and coloured. */
  move(size) {
    return size == null ? NONE : el(`span${this.tone(size)}`, sign(size), this.text(this.amount(Math.abs(size))));
  }
}

/** One that is worked out from rates and playing time. */
class Total extends Stat {
  isTotal = true;

  text(value) {
    if (value == null) return NONE;
    return this.amount(rounded(value, this.decimals)).toFixed(this.decimals).replace("-", "−");
  }

  span(low, high) {
    return low == null ? NONE : `${this.text(low)} to ${this.text(high)}`;
  }
}

const everyStat = [...given.stats.map((stat) => new Stat(stat)), ...given.totals.map((total) => new Total(total))];
export const STATS = Object.fromEntries(everyStat.map((stat) => [stat.name, stat]));
export const SLASH_LINE = ["avg", "obp", "slg"];
