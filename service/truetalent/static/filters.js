// The board's controls: search, stat, who to show, the date to measure from and what if. Each writes the address.

import { change } from "./address.js";
import { sortAfter } from "./columns.js";
import { el, options, showValue } from "./dom.js";
import { capitalised } from "./format.js";
import { HITTERS, PITCHERS, totalsGiven } from "./view.js";
import { answersWhatIf, whatIfMenus } from "./whatif.js";

export function filters(roster, source, openFirst) {
  const { side } = source;
  let shown;
  const narrow = ({ target }) => change({ [target.name]: target.value, rows: null });
  const menu = (name, label, all, choices) =>
    choices.length > 0 &&
    el("label", label, el("select", { name, onchange: narrow }, options([["", all], ...choices])));
  const search = el("input", {
    type: "search",
    name: "search",
    placeholder: "Search players",
    "aria-label": "Search players",
    autocomplete: "off",
    oninput: narrow,
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && openFirst(),
  });
  const pitchers = roster.rows.some((row) => roster.isPitcher(row));
  const { team, position } = roster.groups;
  const positions = [
    ...(pitchers
      ? [
          [HITTERS, "Position players"],
          [PITCHERS, "Pitchers"],
        ]
      : []),
    ...position.menu.filter((each) => !pitchers || each !== "P").map((each) => [each]),
  ];
  const choose = (stat) => change({ stat: stat.name, sort: sortAfter(shown, stat) });
  const statButton = (stat) => el("button", { value: stat.name, onclick: () => choose(stat) }, stat.label);
  const stats = roster.stats.map(statButton);
  const totals = totalsGiven(source);
  const totalMenu = el(
    "select",
    { onchange: ({ target }) => choose(side.stats[target.value] ?? shown.explained) },
    options([["", "Rates"], ...totals.map(({ name, label }) => [name, label])]),
  );
  const hands = [
    ["L", "Left"],
    ["R", "Right"],
    ["S", "Switch"],
  ].filter(([hand]) => roster.columns[side.hand].includes(hand));
  const element = el(
    "div.filters",
    el("div.finding", search, stats.length > 1 && el("div.segments", { role: "group", "aria-label": "Stat" }, stats)),
    el(
      "div.menus",
      totals.length > 0 && el("label", "Totals", totalMenu),
      menu(
        "team",
        "Team",
        "All",
        team.menu.map((each) => [each]),
      ),
      menu("position", "Position", "All", positions),
      menu(side.hand, capitalised(side.hand), "All", hands),
      el(
        "label",
        `Min. ${side.time.label}`,
        el("input", { type: "number", name: side.leastKey, min: 0, step: 10, placeholder: 0, oninput: narrow }),
      ),
      menu("since", "Moves since", "No date", source.dates ?? []),
      answersWhatIf(source) && whatIfMenus(source).element,
    ),
  );

  function show(view, query) {
    shown = view;
    showValue(totalMenu, view.stat.isTotal ? view.stat.name : "");
    for (const button of stats) button.ariaPressed = button.value === view.stat.name;
    for (const control of element.querySelectorAll("[name]")) showValue(control, query.get(control.name));
  }

  return { element, show };
}
