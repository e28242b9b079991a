// Picking players, and setting them side by side.

import { address, change, enter } from "./address.js";
import { el, fill, filler, onChange, options, simpleTable } from "./dom.js";
import { NONE, capitalised, chance, count, levelText, sign } from "./format.js";
import { scaleOver, talentTrack } from "./ranges.js";
import { openSheet, sheetHead } from "./sheet.js";
import { MOST_COMPARED } from "./view.js";
import { answersWhatIf, gamesText } from "./whatif.js";

export const comparisonClosed = (side) => ({ compare: null, why: null, [side.spanKey]: null });

function pick(id, wanted) {
  const others = address()
    .query.getAll("pick")
    .filter((each) => each !== id);
  change({ pick: wanted ? [...others, id] : others });
}

/** The checkboxes in `table`, and the tray that lists who is picked. `trade` gives buttons that trade them. */
export function picking(roster, table, trade) {
  const tray = el("div.tray", { role: "region", "aria-label": "Picked to compare" });
  const chip = (id) => {
    const name = roster.fullName(roster.row(id));
    const attributes = { "aria-label": `Take out ${name}`, "data-focus": `chip ${id}` };
    return el("button.chip", { ...attributes, onclick: () => pick(id, false) }, name);
  };
  const showTray = onChange((listed) => {
    const picked = JSON.parse(listed);
    tray.hidden = !picked.length;
    fill(
      tray,
      el("div.chips", picked.map(chip)),
      el("button.link", { onclick: () => change({ pick: null }), "data-focus": "clear" }, "Clear"),
      trade?.(picked),
      el(
        "button.primary",
        { onclick: () => enter({ compare: 1 }), disabled: picked.length < 2 && "" },
        picked.length > 1 ? `Compare ${picked.length}` : "Compare",
      ),
    );
  });

  function box(row) {
    const id = roster.columns.id[row];
    const attributes = { type: "checkbox", value: id, "aria-label": `Compare ${roster.fullName(row)}` };
    const onchange = ({ target }) => pick(id, target.checked);
    // The tray is many presses of Tab away. This shows only while it has the focus.
    const near = el("button.primary.near", { onclick: () => enter({ compare: 1 }) }, "Compare those ticked");
    return [el("label", el("input", { ...attributes, "data-focus": `pick ${id}`, onchange })), near];
  }

  function show({ picked }) {
    showTray(JSON.stringify(picked));
    for (const each of table.querySelectorAll(".pick input")) {
      each.checked = picked.includes(each.value);
      each.disabled = !each.checked && picked.length === MOST_COMPARED;
      each.parentElement.nextElementSibling.hidden = !each.checked || picked.length < 2;
    }
  }

  return { tray, box, show };
}

export function comparisonSheet(source, roster, { picked, whatIf }) {
  const { side } = source;
  const outcome = el("div.verdict", { "aria-live": "polite" });
  const fillOutcome = filler(outcome);
  const write = ({ target }) => target.reportValidity() && change({ [target.name]: target.value });
  const stats = el(
    "select",
    { name: "why", onchange: write },
    options(roster.stats.map(({ name, label }) => [name, label])),
  );
  const neutral = answersWhatIf(source) && { park: "neutral" };
  const toCome = el("input", { type: "number", name: side.spanKey, min: 1, onchange: write });
  const remove = openSheet(source.job, ".comparison", comparisonClosed(side), (close) => [
    sheetHead(
      `Comparing ${count(picked.length, side.player)}`,
      `For ${gamesText(source, { ...neutral, ...whatIf })}`,
      close,
    ),
    el(
      "div.menus",
      roster.stats.length > 1 && el("label", "Stat", stats),
      el("label", `${capitalised(side.asking.span_words)} to come`, toCome),
    ),
    outcome,
  ]);
  const compare = onChange((stat, span) => {
    stats.value = stat.name;
    toCome.value = span;
    fillOutcome(
      source
        .compare(picked, stat, span, whatIf)
        .then((players) => verdict(roster, stat, players, span, source.options.level)),
    );
  });
  return { show: ({ explained, span }) => compare(explained, span), remove };
}

function verdict(roster, stat, compared, span, level) {
  const { side } = roster;
  const players = compared
    .map((player) => ({
      ...player,
      span: player[side.asking.span] ?? span,
      row: roster.row(player.id),
      line: player.stats[stat.name],
    }))
    .sort((a, b) => b.chance_best - a.chance_best || stat.up * (b.line.predicted - a.line.predicted));
  const place = scaleOver(players.flatMap(({ line }) => [line.talent_low, line.talent_high, line.predicted]));
  const runs = ({ expected_runs: runs }) =>
    runs == null ? NONE : `${sign(+runs.toFixed(1))}${Math.abs(runs).toFixed(1)}`;
  const [best] = players;
  const hasRuns = best.expected_runs != null;
  const who = (player) => [
    el("strong.name", roster.fullName(player.row)),
    el("small", roster.facts(player.row) || side.lineText(player)),
  ];
  const columns = [
    ["Player", ".words.who", who],
    ["So far", ".wide4", ({ line }) => stat.text(line.observed)],
    [`Predicted ${stat.label}`, ".main", ({ line }) => stat.text(line.predicted)],
    [
      "True talent",
      ".drawn.wide4",
      ({ line }) => [talentTrack(place, line), el("small", stat.span(line.talent_low, line.talent_high))],
    ],
    ["Best talent", "", (player) => chance(player.chance_best)],
    [`${side.time.label} to come`, "", (player) => player.span],
    ["Best results", "", (player) => chance(player.chance_best_outcome)],
    hasRuns && ["Runs", "", runs],
  ].filter(Boolean);
  const name = el("strong", roster.fullName(best.row));
  return [
    el(
      "p.sentence",
      best.chance_best == null
        ? [name, ` has the best predicted ${stat.label}. This method gives no chances.`]
        : [
            name,
            ` is the likeliest to have the best true ${stat.label} (${chance(best.chance_best)}). `,
            `Over his next ${side.spanText(best.span)}, his chance of the best results is ${chance(best.chance_best_outcome)}.`,
          ],
    ),
    simpleTable(columns, players),
    el(
      "p.hint",
      `Best talent and best results are his chances of leading this group, without luck and with it. Ranges are ${levelText(level)}. `,
      hasRuns && "Runs are what he is worth beyond the league's average. ",
      `A player with his own ${side.asking.span_words} to come keeps them.`,
    ),
  ];
}
