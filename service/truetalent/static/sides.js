// The sides of the game, as plots/sides.py describes them.

import { given } from "./dom.js";
import { count } from "./format.js";
import { Stat, Total } from "./stats.js";

class Side {
  constructor({ rates, totals, asking, usual_stat, slash_line, ...look }) {
    Object.assign(this, look, { asking, usualStat: usual_stat, slashLine: slash_line });
    this.rates = rates.map((each) => new Stat(each));
    const every = [...this.rates, ...totals.map((each) => new Total(each))];
    this.stats = Object.fromEntries(every.map((stat) => [stat.name, stat]));
    // In the address: the playing time to come, and the least so far.
    this.spanKey = asking.span.replace("future_", "");
    this.leastKey = `min_${this.spanKey}`;
  }

  /** As a box score writes it: 136 outs are 45.1 innings. */
  timeText(counted) {
    const { per } = this.time;
    return per > 1 ? `${Math.floor(counted / per)}.${counted % per}` : String(counted);
  }

  /** As in "250 at-bats". */
  spanText(span) {
    return count(span, this.time.noun);
  }

  /** As in "91 for 229", or "45.1 IP". */
  lineText(player) {
    const time = this.timeText(player[this.time.field]);
    return player.hits == null ? `${time}\u00a0${this.time.label}` : `${player.hits}\u00a0for\u00a0${time}`;
  }
}

export const SIDES = given.sides.map((side) => new Side(side));

/** Of a fit or a backtest. */
export function sideOf(job) {
  const name = job.side ?? job.options?.side;
  return SIDES.find((side) => side.name === name) ?? SIDES[0];
}
