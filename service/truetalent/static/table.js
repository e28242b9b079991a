// The players' table. Only the rows asked for are in the document, so its length costs nothing.

import { change } from "./address.js";
import { el } from "./dom.js";

const MORE_ROWS = 100;

/** The column that `sort` names ("-predicted" runs downward), or the prediction with the best first. */
export function ordering(columns, sort) {
  const named = columns.find(({ key }) => key === sort.replace(/^-/, ""));
  const column = named ?? columns.find(({ key }) => key === "predicted");
  return { column, descending: named ? sort.startsWith("-") : column.best > 0 };
}

/** The column that sets the order shows at any width, and on a narrow screen takes the place of a spare one. */
function withSortedInView(columns, sorted) {
  const classesOf = (column) => {
    if (column === sorted) return column.classes.replace(/\.wide\d/, "");
    return sorted.classes.includes(".wide") ? column.classes.replace(".spare", ".wide4") : column.classes;
  };
  return columns.map((column) => ({ ...column, classes: classesOf(column) }));
}

/** `pickBox`, if given, makes a row's checkbox. */
export function playerTable(side, { columns: all, order, rows, most }, pickBox) {
  const columns = withSortedInView(all, order.column);
  const shown = rows.slice(0, most);
  const cells = columns.map((column) => column.cellsFor?.(shown) ?? column.cell);
  const line = (row) =>
    el(
      "tr",
      pickBox && el("td.pick", pickBox(row)),
      columns.map((column, at) => el(`td${column.classes}`, cells[at](row))),
    );
  const head = el(
    "tr",
    pickBox && el("th.pick", el("span.unseen", "Compare")),
    columns.map((column) => header(column, order)),
  );
  const clearFilters = () =>
    change({ search: null, team: null, position: null, [side.hand]: null, [side.leastKey]: null });
  const more = () => change({ rows: most + MORE_ROWS });
  return [
    el("table", { onkeydown: moveByArrow }, el("thead", head), el("tbody", shown.map(line))),
    !rows.length &&
      el("p.empty", "Nobody matches. ", el("button.link", { onclick: clearFilters }, "Clear the search and filters")),
    rows.length > most &&
      el(
        "button.more",
        { onclick: more, "data-focus": "more" },
        `Show ${Math.min(rows.length - most, MORE_ROWS)} more`,
      ),
    el(
      "p.hint.legend",
      columns.filter(({ about }) => about).map(({ title, about, classes }) => legendEntry(title, about, classes)),
    ),
  ];
}

function legendEntry(title, about, classes) {
  return el(`span${classes.replace(".main", "")}`, el("strong", `${title}: `), `${about} `);
}

function header(column, order) {
  const { key, title, classes, best } = column;
  if (!key) return el(`td${classes}`);
  const sorted = key === order.column.key;
  const downward = sorted ? !order.descending : !classes.includes(".words") && best > 0;
  const sort = () => change({ sort: `${downward ? "-" : ""}${key}` });
  return el(
    `th${classes}`,
    { scope: "col", "aria-sort": sorted && (order.descending ? "descending" : "ascending") },
    el("button", { onclick: sort, "data-focus": `sort ${key}` }, title),
  );
}

function moveByArrow(event) {
  const cell = event.target.closest("tbody td");
  const neighbour = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
  if (!cell || !neighbour) return;
  event.preventDefault();
  cell.parentElement[neighbour]?.cells[cell.cellIndex].querySelector("a, input").focus();
}
