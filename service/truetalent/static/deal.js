// Who is in a trade. The address holds them, as #/trade?get=FIT:SEASONS:PLAYER&give=…, and the tab remembers the
// last trade that it showed, so that any board can add to it.

import { change } from "./address.js";
import { el } from "./dom.js";

// The trade's two sides, by their names in the address.
export const WAYS = { get: "You get", give: "You give up" };

/** Each has a `way`, `fit`, `seasons` and `id`. One who is named twice stands where he was named last. */
export function entriesIn(query) {
  const entries = [...query].flatMap(([way, text]) => {
    const [, fit, seasons, id] = text.match(/^([^:]+):(\d+):(.+)$/s) ?? [];
    return Object.hasOwn(WAYS, way) && id ? [{ way, fit, seasons: Number(seasons), id }] : [];
  });
  return [...new Map(entries.map((entry) => [entryKey(entry), entry])).values()];
}

export const entryKey = ({ fit, id }) => `${fit}:${id}`;
const entryText = ({ fit, seasons, id }) => `${fit}:${seasons}:${id}`;

export function setEntries(entries) {
  const of = (way) => entries.filter((entry) => entry.way === way).map(entryText);
  change({ get: of("get"), give: of("give") });
}

export function rememberTrade(query) {
  sessionStorage.setItem("trade", query);
  document.getElementById("trade-link").hash = `/trade${query.size ? `?${query}` : ""}`;
}

const rememberedTrade = () => new URLSearchParams(sessionStorage.getItem("trade") ?? "");

/** For a board: each puts these players of `fit` on a side of the trade, and goes there. */
export function tradeButtons(fit, ids) {
  function add(way) {
    const query = rememberedTrade();
    const seasonsOf = new Map(entriesIn(query).map((entry) => [entryKey(entry), entry.seasons]));
    for (const entry of ids.map((id) => ({ fit: fit.id, id })))
      query.append(way, entryText({ ...entry, seasons: seasonsOf.get(entryKey(entry)) ?? 1 }));
    location.hash = `/trade?${query}`;
  }
  return [
    el("button", { onclick: () => add("get"), "data-focus": "get" }, "Trade for"),
    el("button", { onclick: () => add("give"), "data-focus": "give" }, "Trade away"),
  ];
}

rememberTrade(rememberedTrade());
