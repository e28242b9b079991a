// The view of a finished fit, for the page and the report. It draws what the address asks for.
//
// `source` has the fit's `job`, `side`, `predictions`, `options` and `plots`, and `explained`, which gives one player with his
// steps. With a server behind it (`isLive`) it also has what served.js gives, and `settle` (see matching.js).

import { address, enter, enterFrom, watch } from "./address.js";
import { boardColumns } from "./columns.js";
import { comparisonClosed, comparisonSheet, picking } from "./compare.js";
import { tableCsv } from "./csv.js";
import { el, fill, onChange, problem, progress, save } from "./dom.js";
import { figureCard } from "./figures.js";
import { filters } from "./filters.js";
import { count, dotted, listed } from "./format.js";
import { fileStem, heading } from "./heading.js";
import { inFormWords } from "./labels.js";
import { matchingCard } from "./matching.js";
import { modelCard } from "./model.js";
import { moversSince, moversToCome } from "./movers.js";
import { PLAYER_CLOSED, playerSheet } from "./player.js";
import { Roster } from "./roster.js";
import { ordering, playerTable } from "./table.js";
import { readView, rowsInView } from "./view.js";
import { gamesText, worthShown } from "./whatif.js";

/** Puts the board in `within`, and keeps it true to the address until `left` is aborted. */
export function showBoard(within, source, actions, left) {
  const { job, side, plots, options } = source;
  const roster = new Roster(side, source.predictions, plots.groups);
  const currentView = () => readView(address().query, roster, source);
  const plotted = side.stats[plots.stat];
  const open = (row) => enter({ player: roster.columns.id[row], why: plotted.name });
  const [table, moved, toCome, absent] = ["div.table", "div.moved", "div.pair.movers", "div.absent"].map((tag) =>
    el(tag),
  );
  const [printed, games, remarks] = ["p.printed", "h2.games", "p.hint.remarks"].map((tag) => el(tag));
  const tally = el("span.tally", { role: "status" });
  const picks = source.compare && picking(roster, table, source.trade);
  const controls = filters(roster, source, () => table.querySelector("a.name")?.click());
  const worth = source.isLive ? worthShown(job) : [];
  const usualQuestion = questionOf({ whatIf: {} });
  // The question that the roster's predictions answer, and the moves of the view's stat.
  let answered = usualQuestion;
  let changes;

  /** All that the predictions for a view depend on, as text. */
  function questionOf({ stat, whatIf }) {
    const further = stat?.isTotal && !worth.includes(stat.name) ? stat.name : undefined;
    return JSON.stringify({ further, whatIf });
  }

  /** The columns and rows that are on screen. */
  function contents(view) {
    const isAhead = (view.whatIf.seasons_ahead ?? options.seasons_ahead) > 0;
    const about = { options, worth, isAhead, games: gamesText(source, view.whatIf) };
    const columns = boardColumns(roster, view.stat, about, changes);
    const order = ordering(columns, view.sort);
    return {
      columns,
      order,
      rows: roster.sorted(rowsInView(roster, view), order.column.value, order.descending),
      most: view.rows,
    };
  }

  function download() {
    if (answered !== questionOf(currentView())) return;
    const { columns, rows } = contents(currentView());
    save(tableCsv(columns, rows), `${fileStem(job)}-predictions.csv`);
  }

  const showTable = onChange((stat) => {
    const view = currentView();
    const shown = contents(view);
    fill(table, playerTable(side, shown, picks?.box));
    const howMany = `${shown.rows.length > view.rows ? `${view.rows} of ` : ""}${count(shown.rows.length, side.player)}`;
    fill(tally, howMany);
    fill(
      printed,
      dotted([
        howMany,
        view.team,
        view.position,
        view.hand && `${side.hand} ${view.hand}`,
        view.leastTime && `${view.leastTime}+ ${side.asking.span_words}`,
        view.search && `“${view.search}”`,
      ]),
    );
    if (changes) fill(moved, moversSince(roster, stat, shown.rows, changes));
  });
  // The fit's movers are those of its usual question.
  const showToCome = onChange((stat, isUsual) =>
    fill(toCome, isUsual && !stat.isTotal && plots.movers && moversToCome(roster, stat, plots.movers)),
  );

  function showGames(whatIf, notes = []) {
    fill(games, `Predicted for ${gamesText(source, whatIf)}`);
    // The table's own legend speaks of fielding.
    const own = notes.filter((note) => !job.notes.includes(note) && note !== side.stats.war?.caveat);
    fill(remarks, own.map(inFormWords).join(" "));
  }

  const loadPredictions = onChange(async (question) => {
    const { further, whatIf } = JSON.parse(question);
    if (question === answered) return;
    answered = null;
    // Nothing of the last answer may stand under the new question.
    [games, tally, remarks].forEach((each) => fill(each));
    fill(table, progress("Predicting…"));
    const reply = await source.everyone(further, whatIf).catch((error) => error);
    if (left.aborted || questionOf(currentView()) !== question) return;
    if (reply instanceof Error) return fill(table, problem(reply));
    roster.load(reply.predictions);
    answered = question;
    showGames(whatIf, reply.notes);
    show(address().query);
  });
  const loadChanges = onChange(async (stat, since, question) => {
    changes = null;
    fill(moved);
    if (!since || !source.changes) return;
    const loaded = await source.changes(stat, since, JSON.parse(question).whatIf).catch((error) => error);
    const view = currentView();
    if (left.aborted || view.stat !== stat || view.since !== since || questionOf(view) !== question) return;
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
    const { stat, search, team, position, hand, leastTime, sort, rows } = view;
    const question = questionOf(view);
    loadPredictions(question);
    loadChanges(stat, view.since, question);
    if (answered === question)
      showTable(stat, search, team, position, hand, leastTime, sort, rows, changes, roster.columns);
    showToCome(stat, answered === usualQuestion);
    const lacking = listed(view.absent.map((id) => `“${id}”`));
    fill(absent, lacking ? problem(new Error(`The link names ${lacking}, but this fit has no such player.`)) : null);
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
      [count(roster.rows.length, side.player)],
      [el("button", { onclick: download }, "Download CSV"), actions],
    ),
    absent,
    matchingCard(job, source.settle),
    el(
      "section.card.players",
      { "aria-label": "Players" },
      controls.element,
      picks?.tray,
      el("div.standing", games, tally),
      printed,
      moved,
      table,
      remarks,
    ),
    toCome,
    figures.length > 0 && [
      el("h2.part", `${plotted.label} across the league`),
      el("p.hint", `Predicted for ${gamesText(source, {})}. A dot opens its player.`),
      el("div.pair", figures),
    ],
    modelCard(job),
  );
  showGames({}, source.notes);
  const { player, comparing } = currentView();
  if (player != null || comparing) enterFrom({ ...PLAYER_CLOSED, ...comparisonClosed(side) });
  watch(show, left);
}
