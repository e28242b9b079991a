// A trade: who is on each side, each side's wins by season, and the chance that you come out ahead.

import { address, watch } from "./address.js";
import { asJson, read } from "./api.js";
import { WAYS, entriesIn, entryKey, rememberTrade, setEntries } from "./deal.js";
import { el, fill, given, options, problem, progress, showValue, simpleTable } from "./dom.js";
import { chance, dotted, levelText } from "./format.js";
import { jobTitle } from "./heading.js";
import { inFormWords } from "./labels.js";
import { openMarket, playerSearch } from "./market.js";
import { mark, scaleOver, track } from "./ranges.js";
import { SIDES } from "./sides.js";
import { seasonName } from "./whatif.js";

const WINS = SIDES[0].stats.war;
const current = () => entriesIn(address().query);

/** Puts the trade in `within`, and keeps it true to the address until `left` is aborted. */
export async function showTrade(within, left) {
  document.title = "Trade · truetalent";
  const market = await openMarket(left);
  const lists = Object.fromEntries(Object.keys(WAYS).map((way) => [way, el("ul.traded")]));
  const outcome = el("section.card.outcome", { "aria-live": "polite" });
  let shows = 0;

  function sideCard([way, title]) {
    const add = (fit, id) => setEntries([...without({ fit, id }), { way, fit, id, seasons: 1 }]);
    const search = playerSearch(market, `Add a player that ${title.toLowerCase()}`, add);
    return el(`section.card.${way}`, el("h2", title), search, lists[way]);
  }

  function showPlayers(players) {
    const lines = (way) => players.filter((player) => player.way === way).map(playerLine);
    for (const [way, list] of Object.entries(lists)) fill(list, lines(way));
  }

  async function show(query) {
    const mine = ++shows;
    const isStale = () => mine !== shows || left.aborted;
    rememberTrade(query);
    // Nothing of the last answer may stand beside the new question.
    fill(outcome, progress("Weighing…"));
    const players = await Promise.all(entriesIn(query).map((entry) => lookedUp(market, entry)));
    if (isStale()) return;
    market.show(query, players.map(({ job }) => job).filter(Boolean));
    showPlayers(players);
    const sides = Object.keys(WAYS).map((way) => players.filter((player) => player.way === way));
    if (players.some(({ fault }) => fault)) return fill(outcome, el("p.empty", "Take out those who can't be weighed."));
    if (sides.some((side) => !side.length))
      return fill(outcome, el("p.empty", "Put a player on each side: search here, or pick him on his board."));
    const asked = sides.map((side) => side.map(({ fit, id, seasons }) => ({ fit, player: id, seasons })));
    const reply = await read("trade", left, asJson({ sides: asked })).catch((error) => error);
    if (isStale()) return;
    if (reply instanceof Error) return fill(outcome, problem(withNames(reply, sides)));
    showPlayers(
      sides.flatMap((side, at) => side.map((each, place) => ({ ...each, wins: reply.sides[at].players[place] }))),
    );
    fill(outcome, weighed(reply), cautions(players, reply));
  }

  fill(
    within,
    el(
      "header.heading",
      el("h1", { tabindex: -1 }, "Trade"),
      el("div.actions", el("button", { onclick: () => setEntries([]) }, "Start again")),
    ),
    market.menus,
    el("div.pair.deal", Object.entries(WAYS).map(sideCard)),
    outcome,
  );
  within.querySelector("h1").focus({ preventScroll: true });
  watch(show, left);
}

const without = (entry) => current().filter((each) => entryKey(each) !== entryKey(entry));

/** An entry with his `name`, and his board and `row` in it or else a `fault`. */
async function lookedUp(market, entry) {
  try {
    const board = await market.board(entry.fit);
    const row = board.roster.row(entry.id);
    if (row == null) throw new Error(`“${jobTitle("fit", board.job)}” has no such player.`);
    return { ...entry, ...board, row, name: board.roster.fullName(row) };
  } catch (error) {
    return { ...entry, name: entry.id, fault: error.message };
  }
}

function playerLine(player) {
  const { name, fit, id, fault, roster, row, wins } = player;
  const key = entryKey(player);
  const update = (changes) =>
    setEntries(current().map((each) => (entryKey(each) === key ? { ...each, ...changes } : each)));
  const control = (label, onclick, text) =>
    el("button.bare", { "aria-label": label, title: label, "data-focus": `${text} ${key}`, onclick }, text);
  const remove = control(`Take out ${name}`, () => setEntries(without(player)), "×");
  if (fault) return el("li", el("div.who", el("strong.name", name), el("small.bad", fault)), remove);
  const href = `#/fits/${encodeURIComponent(fit)}?${new URLSearchParams({ player: id })}`;
  const facts = dotted([roster.side !== SIDES[0] && roster.side.player, roster.facts(row)]);
  return el(
    "li",
    el("div.who", el("a.name", { href, "data-focus": key }, name), el("small", facts)),
    seasonsMenu(player, (seasons) => update({ seasons })),
    el("div.wins", el("strong", WINS.text(wins?.war)), el("small", wins ? WINS.span(wins.war_low, wins.war_high) : "")),
    control(`Move ${name} to the other side`, () => update({ way: player.way === "get" ? "give" : "get" }), "⇄"),
    remove,
  );
}

function seasonsMenu({ name, job, first, seasons, ...entry }, choose) {
  const most = Math.min(given.mostTradedSeasons, given.mostSeasonsAhead + 1 - first);
  const text = (later) =>
    !later ? seasonName(job, first) : job.season ? `Through ${job.season + first + later}` : `${later + 1} seasons`;
  const menu = el(
    "select",
    {
      "aria-label": `Seasons of ${name}`,
      "data-focus": `seasons ${entryKey(entry)}`,
      onchange: () => choose(menu.value),
    },
    options([...Array(most).keys()].map((later) => [later + 1, text(later)])),
  );
  showValue(menu, String(seasons));
  return menu;
}

/** The server counts its players, as in "side 2, player 1". */
function withNames({ message, errors }, sides) {
  const named = (text) =>
    text.replace(/side (\d), player (\d+)( \((['"]).*?\4\))?/g, (_, side, place) => sides[side - 1][place - 1].name);
  return { message: named(message), errors: errors?.map((each) => ({ message: named(each.message) })) };
}

function weighed({ sides, level }) {
  const [get, give] = sides;
  const place = scaleOver([0, ...sides.flatMap(({ war_low, war_high }) => [war_low, war_high])]);
  const range = (title, { war, war_low, war_high }) => {
    const drawn = track(mark("rule", place, 0), mark("bar", place, war_low, war_high), mark("dot", place, war));
    return el("div", el("dt", title), el("dd", drawn, el("span", WINS.span(war_low, war_high))));
  };
  return el(
    "div.pair",
    el(
      "div",
      el(
        "p.sentence",
        `You get ${WINS.text(get.war)} wins and give up ${WINS.text(give.war)}. `,
        el("strong", `The chance that you come out ahead is ${chance(get.chance_best)}.`),
      ),
      el("dl.bars", range(WAYS.get, get), range(WAYS.give, give)),
      el(
        "p.hint",
        `Wins above replacement, with ${levelText(level)} ranges that allow for luck, injury and lost jobs.`,
      ),
    ),
    bySeason(sides),
  );
}

/** Everyone starts with the same season, though that is next season for a finished fit and this one for a new fit. */
function bySeason(sides) {
  const [longest] = sides.flatMap(({ players }) => players).sort((a, b) => b.seasons.length - a.seasons.length);
  const rows = longest.seasons.map(({ season, seasons_ahead: ahead }, at) => {
    const inSeason = sides.map(({ players }) => players.flatMap(({ seasons }) => seasons[at] ?? []));
    return {
      title: seasonName({ season: season && season - ahead }, ahead),
      wins: inSeason.map((each) => (each.length ? each.reduce((total, { war }) => total + war, 0) : null)),
    };
  });
  const columns = [
    ["Season", ".words", ({ title }) => title],
    ...Object.values(WAYS).map((title, at) => [title, "", ({ wins }) => WINS.text(wins[at])]),
    ["Gain", "", ({ wins: [get, give] }) => WINS.move(WINS.gap(give ?? 0, get ?? 0))],
  ];
  return simpleTable(columns, [...rows, { title: "In all", wins: sides.map(({ war }) => war) }]);
}

/** A fit's own notes and warnings are on its board. */
function cautions(players, { notes }) {
  const fits = [...new Set(players.map(({ job }) => job))];
  const own = notes.filter((note) => !fits.some((fit) => fit.notes.includes(note)));
  const link = (fit) => el("a", { href: `#/fits/${fit.id}` }, jobTitle("fit", fit));
  return [
    fits.filter(({ warnings }) => warnings.length).map((fit) => el("p.flag", "Check the warnings of ", link(fit), ".")),
    el("p.hint", [...own.map(inFormWords), "Salaries are not counted."].join(" ")),
  ];
}
