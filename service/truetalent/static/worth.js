// A player's playing time, totals and wins, and his seasons ahead.

import { el, simpleTable } from "./dom.js";
import { chance, levelText } from "./format.js";
import { scaleOver, talentTrack } from "./ranges.js";
import { FIELDING, STATS } from "./stats.js";
import { gamesText, seasonName, seasonsToCome } from "./whatif.js";

export async function totalsTable(source, id, whatIf) {
  const names = source.job.further_stats;
  const { stats } = await source.one(id, { stats: names, ...whatIf });
  const isAhead = (whatIf.seasons_ahead ?? source.options.seasons_ahead) > 0;
  const of = (field) => (name) => STATS[name].text(stats[name][field]);
  const range = (name) => STATS[name].span(stats[name].outcome_low, stats[name].outcome_high);
  const columns = [
    ["Stat", ".words", (name) => STATS[name].label],
    ["So far", "", of("observed")],
    ["Predicted", ".main", of("predicted")],
    [`${levelText(source.options.level)} range`, "", range],
    !isAhead && ["Final", "", of("final")],
  ];
  return [
    el("h3", "Playing time, totals and worth"),
    simpleTable(columns.filter(Boolean), names),
    el("p.hint", `For ${gamesText(source, whatIf)}. `, names.includes("war") && FIELDING),
  ];
}

export async function seasonsPicture(source, id, stat, whatIf) {
  const worth = source.job.further_stats.includes("war") ? ["pa", "war"] : [];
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
    ...worth.map((name) => [STATS[name].label, "", ({ stats }) => STATS[name].text(stats[name].predicted)]),
  ];
  return [
    el("h3", "Seasons ahead"),
    simpleTable(columns, seasons),
    el("p.hint", `${stat.label} is if he plays. `, worth.length > 0 && `PA and WAR allow that he may not. ${FIELDING}`),
  ];
}
