// A player's playing time, totals and wins, and his seasons ahead.

import { el, simpleTable } from "./dom.js";
import { chance, levelText, listed } from "./format.js";
import { scaleOver, talentTrack } from "./ranges.js";
import { gamesText, seasonName, seasonsToCome } from "./whatif.js";

export async function totalsTable(source, id, whatIf) {
  const [names, known] = [source.job.further_stats, source.side.stats];
  const { stats } = await source.one(id, { stats: names, ...whatIf });
  const isAhead = (whatIf.seasons_ahead ?? source.options.seasons_ahead) > 0;
  const of = (field) => (name) => known[name].text(stats[name][field]);
  const range = (name) => known[name].span(stats[name].outcome_low, stats[name].outcome_high);
  const columns = [
    ["Stat", ".words", (name) => known[name].label],
    ["So far", "", of("observed")],
    ["Predicted", ".main", of("predicted")],
    [`${levelText(source.options.level)} range`, "", range],
    !isAhead && ["Final", "", of("final")],
  ];
  return [
    el("h3", "Playing time, totals and worth"),
    simpleTable(columns.filter(Boolean), names),
    el(
      "p.hint",
      `For ${gamesText(source, whatIf)}. `,
      names.map((name) => known[name].caveat),
    ),
  ];
}

export async function seasonsPicture(source, id, stat, whatIf) {
  const { stats: known, worth: shown } = source.side;
  const worth = source.job.further_stats.includes("war") ? [shown[0], "war"] : [];
  const seasonOf = async (ahead) => ({
    ahead,
    ...(await source.one(id, { stats: [stat.name, ...worth], ...whatIf, seasons_ahead: ahead })),
  });
  const seasons = await Promise.all(seasonsToCome(source).map(seasonOf));
  const line = ({ stats }) => stats[stat.name];
  const place = scaleOver(seasons.map(line).flatMap((each) => [each.talent_low, each.talent_high, each.predicted]));
  const columns = [
    ["Season", ".words", ({ ahead }) => seasonName(source.job, ahead)],
    ["True talent", ".drawn", (season) => talentTrack(place, line(season))],
    [stat.label, ".main", (season) => stat.text(line(season).predicted)],
    ...(worth.length ? [["Plays", "", (season) => chance(season.chance_playing)]] : []),
    ...worth.map((name) => [known[name].label, "", ({ stats }) => known[name].text(stats[name].predicted)]),
  ];
  return [
    el("h3", "Seasons ahead"),
    simpleTable(columns, seasons),
    el(
      "p.hint",
      `${stat.label} is if he plays. `,
      worth.length > 0 && [
        listed(worth.map((name) => known[name].label)),
        " allow that he may not. ",
        known.war.caveat,
      ],
    ),
  ];
}
