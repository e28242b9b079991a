// The view of a finished fit, for the page and the report. It draws what the address asks for.
//
// `source` has the fit's `job`, `predictions`, `options` and `plots`, and `explained`, which gives one player with his
// steps. With a server behind it (`isLive`) it also has `dates`, `changes`, `trajectory` and `compare`.

import { address, enter, watch } from "./address.js";
import { boardColumns } from "./columns.js";
import { comparisonSheet, picking } from "./compare.js";
import { tableCsv } from "./csv.js";
import { el, fill, onChange, problem, save } from "./dom.js";
import { figureCard } from "./figures.js";
import { filters } from "./filters.js";
import { count, dotted } from "./format.js";
import { fileStem, heading } from "./heading.js";
import { modelCard } from "./model.js";
import { moversSince, moversToCome } from "./movers.js";
import { playerSheet } from "./player.js";
import { Roster } from "./roster.js";
import { ordering, playerTable } from "./table.js";
import { readView, rowsInView } from "./view.js";

/** Puts the board in `within`, and keeps it true to the address until `left` is aborted. */
export function showBoard(within, source, actions, left) {
  const { job, plots, options } = source;
  const roster = new Roster(source.predictions, plots.groups);
  const currentView = () => readView(address().query, roster, source);
  const open = (row) => enter({ player: roster.columns.id[row] });
  const [table, moved, toCome] = ["div.table", "div.moved", "div.pair.movers"].map((tag) => el(tag));
  const printed = el("p.printed");
  const picks = source.compare && picking(roster, table);
  const controls = filters(roster, source.dates ?? [], () => table.querySelector("a.name")?.click());
  let changes;

  /** The columns and rows that are on screen. */
  function contents(view) {
    const columns = boardColumns(roster, view.stat, options, changes);
    const order = ordering(columns, view.sort);
    return {
      columns,
      order,
      rows: roster.sorted(rowsInView(roster, view), order.column.value, order.descending),
      most: view.rows,
    };
  }

  function download() {
    const { columns, rows } = contents(currentView());
    save(tableCsv(columns, rows), `${fileStem(job)}-predictions.csv`);
  }

  const showTable = onChange((stat) => {
    const view = currentView();
    const shown = contents(view);
    fill(table, playerTable(shown, picks?.box));
    const tally = `${shown.rows.length > view.rows ? `${view.rows} of ` : ""}${count(shown.rows.length, "player")}`;
    fill(controls.tally, tally);
    fill(
      printed,
      dotted([
        tally,
        view.team,
        view.position,
        view.leastAtBats && `${view.leastAtBats}+ at-bats`,
        view.search && `“${view.search}”`,
      ]),
    );
    if (changes) fill(moved, moversSince(roster, stat, shown.rows, changes));
  });
  const showToCome = onChange((stat) => plots.movers && fill(toCome, moversToCome(roster, stat, plots.movers)));
  const loadChanges = onChange(async (stat, since) => {
    changes = null;
    fill(moved);
    if (!since || !source.changes) return;
    const loaded = await source.changes(stat, since).catch((error) => error);
    const view = currentView();
    if (left?.aborted || view.stat !== stat || view.since !== since) return;
    if (loaded instanceof Error) return fill(moved, problem(loaded));
    changes = loaded;
    show(address().query);
  });
  let sheet;
  const openAsked = onChange((player, comparing) => {
    sheet?.remove();
    const asked = player != null ? playerSheet : comparing && comparisonSheet;
    sheet = asked ? asked(source, roster, currentView()) : null;
  });

  function show(query) {
    const view = currentView();
    controls.show(view, query);
    loadChanges(view.stat, view.since);
    showTable(view.stat, view.search, view.team, view.position, view.leastAtBats, view.sort, view.rows, changes);
    showToCome(view.stat);
    picks?.show(view);
    openAsked(view.player, Boolean(picks) && view.comparing && view.picked.length > 1);
    sheet?.show(view);
  }

  const figures = plots.figures.map((figure) => figureCard(figure, open));
  fill(
    within,
    heading(
      "fit",
      job,
      [count(roster.rows.length, "player")],
      [el("button", { onclick: download }, "Download CSV"), actions],
    ),
    el("section.card.players", { "aria-label": "Players" }, controls.element, picks?.tray, printed, moved, table),
    toCome,
    figures.length > 0 && [el("h2.part", "Batting average across the league"), el("div.pair", figures)],
    modelCard(job),
  );
  watch(show, left);
}
