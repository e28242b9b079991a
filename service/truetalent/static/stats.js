// The stats, each of which writes its own values and knows which way is up.

import { el, given } from "./dom.js";
import { NONE, average, count, rate, sign, thousandths } from "./format.js";

class Stat {
  constructor({ name, label, ceiling, higher_is_better, is_rate }) {
    Object.assign(this, { name, label, ceiling, isRate: is_rate, up: higher_is_better ? 1 : -1 });
    this.text = this.isRate ? rate : average;
  }

  span(low, high) {
    return low == null ? NONE : `${this.text(low).replace("%", "")}–${this.text(high)}`;
  }

  /** So many thousandths, in words. */
  points(size) {
    return count(Math.abs(size) / (this.isRate ? 10 : 1), this.isRate ? "percentage point" : "point");
  }

  /** The class that colours a move of this sign. */
  tone(size) {
    return size ? (size * this.up > 0 ? ".good" : ".bad") : "";
  }

  /** A move of so many thousandths, signed and coloured. */
  move(size) {
    return size == null ? NONE : el(`span${this.tone(size)}`, sign(size), this.text(Math.abs(size) / 1000));
  }
}

export const STATS = Object.fromEntries(given.stats.map((stat) => [stat.name, new Stat(stat)]));
export const SLASH_LINE = ["avg", "obp", "slg"];

/** The difference between two values as they are shown, in thousandths, so that the sums on the page come out. */
export const gap = (from, to) => (from == null ? null : thousandths(to) - thousandths(from));
