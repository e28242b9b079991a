// The players that a trade can draw on: a board for each side of the game, and a search of them.

import { change } from "./address.js";
import { read, withQuery } from "./api.js";
import { el, fill, filler, onChange, options, showValue } from "./dom.js";
import { day, dotted, moment } from "./format.js";
import { jobTitle } from "./heading.js";
import { Roster } from "./roster.js";
import { predictedColumns } from "./served.js";
import { SIDES, sideOf } from "./sides.js";
import { givesWins } from "./whatif.js";

const MOST_BOARDS = 100;
const MOST_FOUND = 6;

export async function openMarket(left) {
  const { fits } = await read(withQuery("fits", { limit: MOST_BOARDS }), left);
  const stored = fits.filter(({ status, name, holds_name }) => status === "succeeded" && (holds_name || name == null));
  const loading = new Map();
  const menus = el("div.menus.boards");
  let chosen = [];
  // What was typed before the boards were known, or under others, is searched for again.
  const searches = [];
  const searchAgain = onChange(() => searches.forEach((search) => search()));

  /** A fit's `job`, its `roster` with everyone's wins, and the `first` season that it predicts. */
  function board(fit) {
    if (!loading.has(fit)) loading.set(fit, loadBoard(fit, left));
    return loading.get(fit);
  }

  /** `inTrade` are the fits that its players are from. Those, or else the latest of their season, are searched. */
  function show(query, inTrade) {
    const season = inTrade[0]?.season;
    const lines = SIDES.map((side) => {
      const ofSide = (fit) => sideOf(fit) === side;
      const offered = [...new Map([...inTrade, ...stored].filter(ofSide).map((fit) => [fit.id, fit])).values()];
      const usual = inTrade.findLast(ofSide) ?? offered.find((fit) => fit.season === season) ?? offered[0];
      return { side, offered, fit: query.get(side.name) ?? usual?.id };
    });
    chosen = lines.map(({ fit }) => fit).filter(Boolean);
    fill(menus, lines.map(boardMenu));
    searchAgain(String(chosen));
  }

  /** Those whose names hold `text`, the most wins first, and what is wrong with any board that gives none. */
  async function find(text) {
    const boards = await Promise.all(chosen.map((fit) => board(fit).catch((error) => ({ error }))));
    const found = boards
      .filter(({ roster }) => roster)
      .flatMap(({ job, roster }) =>
        roster
          .matching(text, roster.rows)
          .map((row) => ({ fit: job.id, roster, row, wins: roster.columns.stats.war.predicted[row] })),
      );
    const faults = boards.filter(({ error }) => error).map(({ error }) => error.message);
    return { found: found.sort((a, b) => b.wins - a.wins).slice(0, MOST_FOUND), faults };
  }

  return { menus, searches, board, show, find };
}

async function loadBoard(fit, left) {
  const job = await read(`fits/${encodeURIComponent(fit)}`, left).catch((error) => {
    throw error.status === 404 ? new Error("The fit has been deleted, or the link is cut short.") : error;
  });
  if (!givesWins(job))
    throw new Error(
      `“${jobTitle("fit", job)}” gives no wins. They need whole major-league lines, and the default method.`,
    );
  const reply = await predictedColumns({ fit: job.id, stats: ["war"] }, left);
  return { job, roster: new Roster(sideOf(job), reply.predictions), first: reply.seasons_ahead };
}

function boardMenu({ side, offered, fit }) {
  if (!fit) return el("p.hint", `No ${side.board.toLowerCase()} are stored. `, el("a", { href: "#/" }, "Fit some"));
  const when = ({ as_of, created_at }) => (as_of ? day(as_of) : `run ${moment(created_at)}`);
  const menu = el(
    "select",
    { "data-focus": side.name, onchange: () => change({ [side.name]: menu.value }) },
    options(offered.map((each) => [each.id, dotted([jobTitle("fit", each), when(each)])])),
  );
  showValue(menu, fit);
  const href = `#/fits/${encodeURIComponent(fit)}`;
  const link = el("a", { href, "aria-label": `${side.board}' board`, "data-focus": `board ${side.name}` }, "Board");
  return el("div", el("label", `${side.board} from`, menu), link);
}

/** A search of the market. `add` is called with the fit and the id of whoever is chosen. */
export function playerSearch(market, label, add) {
  const results = el("div.found", { "aria-live": "polite" });
  const fillResults = filler(results);
  let searching;

  function choice({ fit, roster, row, wins }) {
    function onclick() {
      field.value = "";
      field.focus();
      search();
      add(fit, roster.columns.id[row]);
    }
    const facts = dotted([roster.facts(row), `${roster.side.stats.war.text(wins)}\u00a0WAR`]);
    return el("button", { onclick }, el("strong", roster.fullName(row)), " ", el("small", facts));
  }

  async function choices(text) {
    if (!text) return null;
    const { found, faults } = await market.find(text);
    const notes = found.length || faults.length ? faults : ["Nobody on these boards has such a name."];
    return [found.map(choice), notes.map((note) => el("p.hint", note))];
  }

  const search = () => (searching = fillResults(choices(field.value.trim())));

  async function onkeydown({ key, isComposing }) {
    if (key !== "Enter" || isComposing) return;
    await searching;
    results.querySelector("button")?.click();
  }

  const attributes = { type: "search", placeholder: "Add a player", "aria-label": label, autocomplete: "off" };
  const field = el("input", { ...attributes, oninput: search, onkeydown });
  market.searches.push(search);
  return [field, results];
}
