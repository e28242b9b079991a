// Picking players, and setting them side by side.

import { address, change, enter } from "./address.js";
import { el, fill, filler, onChange, options, simpleTable } from "./dom.js";
import { NONE, chance, count, levelText, sign } from "./format.js";
import { scaleOver, talentTrack } from "./ranges.js";
import { openSheet, sheetHead } from "./sheet.js";
import { MOST_COMPARED } from "./view.js";
import { answersWhatIf, gamesText } from "./whatif.js";

export const COMPARISON_CLOSED = { compare: null, why: null, at_bats: null };

function pick(id, wanted) {
  const others = address()
    .query.getAll("pick")
    .filter((each) => each !== id);
  change({ pick: wanted ? [...others, id] : others });
}

/** The checkboxes in `table`, and the tray that lists who is picked. */
export function picking(roster, table) {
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
      picked.length > 1
        ? el("button.primary", { onclick: () => enter({ compare: 1 }) }, `Compare ${picked.length}`)
        : el("span.hint", "Pick another"),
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
  const outcome = el("div.verdict", { "aria-live": "polite" });
  const fillOutcome = filler(outcome);
  const write = ({ target }) => target.reportValidity() && change({ [target.name]: target.value });
  const stats = el(
    "select",
    { name: "why", onchange: write },
    options(roster.stats.map(({ name, label }) => [name, label])),
  );
  const neutral = answersWhatIf(source) && { park: "neutral" };
  const toCome = el("input", { type: "number", name: "at_bats", min: 1, onchange: write });
  const remove = openSheet(source.job, ".comparison", COMPARISON_CLOSED, (close) => [
    sheetHead(
      `Comparing ${count(picked.length, "player")}`,
      `For ${gamesText(source, { ...neutral, ...whatIf })}`,
      close,
    ),
    el("div.menus", roster.stats.length > 1 && el("label", "Stat", stats), el("label", "At-bats to come", toCome)),
    outcome,
  ]);
  const compare = onChange((stat, atBats) => {
    stats.value = stat.name;
    toCome.value = atBats;
    fillOutcome(
      source
        .compare(picked, stat, atBats, whatIf)
        .then((players) => verdict(roster, stat, players, atBats, source.options.level)),
    );
  });
  return { show: ({ explained, atBats }) => compare(explained, atBats), remove };
}

function verdict(roster, stat, compared, atBats, level) {
  const players = compared
    .map((player) => ({
      ...player,
      future_at_bats: player.future_at_bats ?? atBats,
      row: roster.row(player.id),
      line: player.stats[stat.name],
    }))
    .sort((a, b) => b.chance_best - a.chance_best || stat.up * (b.line.predicted - a.line.predicted));
  const place = scaleOver(players.flatMap(({ line }) => [line.talent_low, line.talent_high, line.predicted]));
  const runs = ({ expected_runs: runs }) =>
    runs == null ? NONE : `${sign(+runs.toFixed(1))}${Math.abs(runs).toFixed(1)}`;
  const [best] = players;
  const hasRuns = best.expected_runs != null;
  const who = ({ row, hits, at_bats }) => [
    el("strong.name", roster.fullName(row)),
    el("small", roster.facts(row) || `${hits} for ${at_bats}`),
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
    ["AB to come", "", (player) => player.future_at_bats],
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
            `Over his next ${count(best.future_at_bats, "at-bat")}, his chance of the best results is ${chance(best.chance_best_outcome)}.`,
          ],
    ),
    simpleTable(columns, players),
    el(
      "p.hint",
      `Best talent and best results are his chances of leading this group, without luck and with it. Ranges are ${levelText(level)}. `,
      hasRuns && "Runs are above a league-average hitter's. ",
      "A player with his own at-bats to come keeps them.",
    ),
  ];
}
