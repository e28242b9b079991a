// What a fit's address asks to see, with defaults for whatever it leaves out or gets wrong.

import { HIS, answersWhatIf, readWhatIf } from "./whatif.js";

const FIRST_ROWS = 25;
export const MOST_COMPARED = 20;
// Beside the positions, in the same menu.
export const HITTERS = "hitters";
export const PITCHERS = "pitchers";

export const totalsGiven = (source) =>
  answersWhatIf(source) ? source.job.further_stats.map((name) => source.side.stats[name]) : [];

export function readView(query, roster, source) {
  const { side, options, isLive } = source;
  const text = (name) => query.get(name) ?? "";
  const number = (name) => (/^\d*\.?\d+$/.test(text(name)) ? Number(text(name)) : null);
  const statNamed = (name) => roster.stats.find((stat) => stat.name === name);
  const rate = statNamed(text("stat")) ?? side.asking.leading.map(statNamed).find(Boolean) ?? roster.stats[0];
  const whatIf = isLive ? readWhatIf(side, query) : {};
  return {
    stat: totalsGiven(source).find(({ name }) => name === text("stat")) ?? rate,
    whatIf,
    hisWhatIf: { ...whatIf, ...(isLive && readWhatIf(side, query, HIS)) },
    hand: text(side.hand),
    search: text("search"),
    team: text("team"),
    position: text("position"),
    leastTime: number(side.leastKey),
    since: text("since"),
    sort: text("sort"),
    rows: number("rows") ?? FIRST_ROWS,
    picked: [...new Set(query.getAll("pick"))].filter((id) => roster.row(id) != null).slice(0, MOST_COMPARED),
    comparing: query.has("compare"),
    player: roster.row(query.get("player")),
    absent: [...query.getAll("player"), ...query.getAll("pick")].filter((id) => roster.row(id) == null),
    explained: statNamed(text("why")) ?? rate,
    // A report holds the chances for its own marks and playing time only.
    mark: isLive ? number("mark") : null,
    span: (isLive ? number(side.spanKey) : null) ?? options.span,
  };
}

/** The rows that pass the view's search and filters. */
export function rowsInView(roster, { search, team, position, hand, leastTime }) {
  const plays = (row) =>
    [HITTERS, PITCHERS].includes(position)
      ? roster.isPitcher(row) === (position === PITCHERS)
      : roster.under("position", row).includes(position);
  const passes = (row) =>
    (!team || roster.under("team", row).includes(team)) &&
    (!position || plays(row)) &&
    (!hand || roster.hand(row) === hand) &&
    roster.time(row) >= leastTime;
  return roster.matching(search, roster.rows.filter(passes));
}
