// What a fit's address asks to see, with defaults for whatever it leaves out or gets wrong.

import { STATS } from "./stats.js";
import { HIS, answersWhatIf, readWhatIf } from "./whatif.js";

const FIRST_ROWS = 25;
export const MOST_COMPARED = 20;
// Beside the positions, in the same menu.
export const HITTERS = "hitters";
export const PITCHERS = "pitchers";

export const totalsGiven = (source) =>
  answersWhatIf(source) ? source.job.further_stats.map((name) => STATS[name]) : [];

export function readView(query, roster, source) {
  const { options, isLive } = source;
  const text = (name) => query.get(name) ?? "";
  const number = (name) => (/^\d*\.?\d+$/.test(text(name)) ? Number(text(name)) : null);
  const statNamed = (name) => roster.stats.find((stat) => stat.name === name);
  const rate = statNamed(text("stat")) ?? statNamed("woba") ?? statNamed("avg");
  const whatIf = isLive ? readWhatIf(query) : {};
  return {
    stat: totalsGiven(source).find(({ name }) => name === text("stat")) ?? rate,
    whatIf,
    hisWhatIf: { ...whatIf, ...(isLive && readWhatIf(query, HIS)) },
    bats: text("bats"),
    search: text("search"),
    team: text("team"),
    position: text("position"),
    leastAtBats: number("min_at_bats"),
    since: text("since"),
    sort: text("sort"),
    rows: number("rows") ?? FIRST_ROWS,
    picked: [...new Set(query.getAll("pick"))].filter((id) => roster.row(id) != null).slice(0, MOST_COMPARED),
    comparing: query.has("compare"),
    player: roster.row(query.get("player")),
    absent: [...query.getAll("player"), ...query.getAll("pick")].filter((id) => roster.row(id) == null),
    explained: statNamed(text("why")) ?? rate,
    // A report holds the chances for its own marks and at-bats only.
    mark: isLive ? number("mark") : null,
    atBats: (isLive ? number("at_bats") : null) ?? options.future_at_bats,
  };
}

/** The rows that pass the view's search and filters. */
export function rowsInView(roster, { search, team, position, bats, leastAtBats }) {
  const plays = (row) =>
    [HITTERS, PITCHERS].includes(position)
      ? roster.isPitcher(row) === (position === PITCHERS)
      : roster.under("position", row).includes(position);
  const passes = (row) =>
    (!team || roster.under("team", row).includes(team)) &&
    (!position || plays(row)) &&
    (!bats || roster.columns.bats[row] === bats) &&
    roster.columns.at_bats[row] >= leastAtBats;
  return roster.matching(search, roster.rows.filter(passes));
}
