// The stats, each of which writes its own values and knows which way is up.
// A move is counted in units of the last digit that is shown.

import { el } from "./dom.js";
import { NONE, average, count, rate, rounded, sign } from "./format.js";

export class Stat {
  constructor({ name, label, ceiling, higher_is_better, is_rate, mark, caveat, decimals }) {
    Object.assign(this, { name, label, ceiling, mark, caveat, decimals });
    this.up = higher_is_better ? 1 : -1;
    this.isRate = is_rate;
    this.isAverage = !is_rate && decimals === 3;
  }

  text(value) {
    if (value == null) return NONE;
    if (this.isRate) return rate(value);
    if (this.isAverage) return average(value);
    return this.amount(rounded(value, this.decimals)).toFixed(this.decimals).replace("-", "−");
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
    if (!this.isRate && !this.isAverage) return this.text(this.amount(Math.abs(size)));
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
export class Total extends Stat {
  isTotal = true;

  span(low, high) {
    return low == null ? NONE : `${this.text(low)} to ${this.text(high)}`;
  }
}
