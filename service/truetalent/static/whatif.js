// Another park, pitcher's hand, role or season: the menus that choose them, and the words that say what is shown.

import { change } from "./address.js";
import { el, given, options, showValue } from "./dom.js";
import { sideOf } from "./sides.js";

// Those that only one side asks: the menu's label and default, and each choice's words in the menu and in a sentence.
const OF_A_SIDE = {
  against: ["Against", "Both", { L: ["Lefties", "against left-handers"], R: ["Righties", "against right-handers"] }],
  role: ["Role", "His own", { starter: ["Starter", "as a starter"], reliever: ["Reliever", "as a reliever"] }],
};
const OF_EVERY_SIDE = ["park", "seasons_ahead"];
export const WHAT_IF = [...OF_EVERY_SIDE, ...Object.keys(OF_A_SIDE)];
// Before the names of those that are for the open player alone.
export const HIS = "his_";

const ownWhatIf = (side) => side.asking.options.filter((name) => name in OF_A_SIDE);

/** The fits that give totals are those that answer these. */
export const answersWhatIf = ({ job, isLive }) => Boolean(isLive && job.further_stats?.length);

/** The totals that a board shows unasked. Without the games left, playing time would be the same for all. */
export const worthShown = (job) =>
  job.games_left == null ? [] : sideOf(job).worth.filter((name) => job.further_stats?.includes(name));
export const givesWins = (job) => worthShown(job).includes("war");

/** What the query asks, as a request takes it. */
export function readWhatIf(side, query, prefix = "") {
  const names = [...OF_EVERY_SIDE, ...ownWhatIf(side)];
  const asked = names.map((name) => [name, query.get(prefix + name)]).filter(([, value]) => value);
  return Object.fromEntries(asked.map(([name, text]) => [name, /^\d$/.test(text) ? Number(text) : text]));
}

export function seasonName({ season }, ahead) {
  if (!ahead) return season ? `Rest of ${season}` : "Rest of the season";
  return season ? `${season + ahead}` : ahead > 1 ? `${ahead} seasons ahead` : "Next season";
}

/** The seasons that have games to come, as numbers of seasons ahead. */
export function seasonsToCome(source) {
  return [...Array(given.mostSeasonsAhead + 1).keys()].slice(source.options.seasons_ahead);
}

/** As in "the whole of 2027, in the Rockies' park, against left-handers". */
export function gamesText({ job, options: usual }, whatIf) {
  const { park, seasons_ahead: ahead, ...others } = { ...usual, ...whatIf };
  const whole = job.season ? `the whole of ${job.season + ahead}` : `the whole season ${ahead} from now`;
  const season = !ahead ? `the rest of ${job.season || "the season"}` : job.season || ahead > 1 ? whole : "next season";
  const club = Object.hasOwn(given.clubs, park) ? `the ${given.clubs[park]}` : park;
  const place = park === "neutral" ? "in a neutral park" : `in the park of ${club}`;
  const own = Object.entries(OF_A_SIDE).map(([name, [, , words]]) => words[others[name]]?.[1]);
  return [season, park && place, ...own].filter(Boolean).join(", ");
}

/** The menus, which write the address under `prefix`. `inherited` is what they ask if they are left alone. */
export function whatIfMenus(source, prefix = "", inherited = {}) {
  const { job } = source;
  const majors = job.groups[0].league === "mlb" ? Object.entries(given.clubs) : [];
  const parks = [...Object.keys(job.model.park_factors ?? {}).map((club) => [club]), ...majors];
  const [[, firstSeason], ...laterSeasons] = seasonsToCome(source).map((ahead) => [ahead, seasonName(job, ahead)]);
  function menu(name, label, usual, choices) {
    const onchange = ({ target }) => change({ [target.name]: target.value });
    const all = [["", name in inherited ? "As on the board" : usual], ...choices];
    return el("label", label, el("select", { name: prefix + name, onchange }, options(all)));
  }
  const backToFirst = "seasons_ahead" in inherited ? [[source.options.seasons_ahead, firstSeason]] : [];
  const element = el(
    "div.menus.what-if",
    menu("seasons_ahead", "Games", firstSeason, [...backToFirst, ...laterSeasons]),
    parks.length > 0 && menu("park", "Park", "His own", [["neutral", "Neutral"], ...parks]),
    ownWhatIf(source.side).map((name) => {
      const [label, usual, words] = OF_A_SIDE[name];
      const choices = Object.entries(words).map(([value, [text]]) => [value, text]);
      return menu(name, label, usual, choices);
    }),
  );
  const show = (query) => element.querySelectorAll("select").forEach((each) => showValue(each, query.get(each.name)));
  return { element, show };
}
