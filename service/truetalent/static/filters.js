// The board's controls: search, stat, team, position and the date to measure from. Each writes the address.

import { change } from "./address.js";
import { el, options } from "./dom.js";
import { HITTERS, PITCHERS } from "./view.js";

/** `dates` are the earlier fits to choose from. */
export function filters(roster, dates, openFirst) {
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
    ...position.menu.map((each) => [each]),
  ];
  const stats = roster.stats.map(({ name, label }) =>
    el("button", { value: name, onclick: () => change({ stat: name }) }, label),
  );
  const tally = el("span.tally", { role: "status" });
  const element = el(
    "div.filters",
    el("div.finding", search, stats.length > 1 && el("div.segments", { role: "group", "aria-label": "Stat" }, stats)),
    el(
      "div.menus",
      menu(
        "team",
        "Team",
        "All",
        team.menu.map((each) => [each]),
      ),
      menu("position", "Position", "All", positions),
      el(
        "label",
        "Min. AB",
        el("input", { type: "number", name: "min_at_bats", min: 0, step: 10, placeholder: 0, oninput: narrow }),
      ),
      menu("since", "Moves since", "No date", dates),
      tally,
    ),
  );

  function show(view, query) {
    for (const button of stats) button.ariaPressed = button.value === view.stat.name;
    for (const control of element.querySelectorAll("[name]")) {
      const value = query.get(control.name) ?? "";
      // A link may name a choice that this fit lacks, and a filter must never apply unseen.
      if (control.options && ![...control.options].some((option) => option.value === value))
        control.append(...options([[value]]));
      if (control.value !== value) control.value = value;
    }
  }

  return { element, tally, show };
}
