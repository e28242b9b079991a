// The board's columns. Each has a `value` to sort by, a `cell` to show and the `fields` that it puts in a CSV.
// One of class `wide1` is the first to go from a narrow screen, and `wide4` the last; a player's own view has them all.

import { addressWith, enter } from "./address.js";
import { el } from "./dom.js";
import { NONE, dotted, levelText } from "./format.js";
import { scaleOver, talentTrack } from "./ranges.js";

// The columns that are of the chosen stat.
const OF_THE_STAT = /^-?(observed|predicted|final|gap|change|talent|outcome)$/;

/** The view's order once `next` is its stat: if the best were first, they still are. */
export function sortAfter({ sort, stat }, next) {
  if (stat.up === next.up || !OF_THE_STAT.test(sort)) return sort;
  return sort.startsWith("-") ? sort.slice(1) : `-${sort}`;
}

/** `changes` has the `text` of an earlier date and each player's move since then, as `values`. */
export function boardColumns(roster, stat, { options, games, isAhead, worth }, changes) {
  const { side } = roster;
  const line = roster.columns.stats[stat.name];
  const { observed, predicted } = line;
  const ofStat = (...names) =>
    Object.fromEntries(names.map((name) => [`${stat.name}_${name}`, (row) => line[name][row]]));
  const number = (name) => ({
    key: name,
    value: (row) => line[name][row],
    cell: (row) => stat.text(line[name][row]),
    fields: ofStat(name),
  });
  const fact = (key, title, classes, value = (row) => roster.columns[key][row]) => {
    return {
      key,
      title,
      classes,
      value,
      cell: (row) => breakable(String(value(row) ?? NONE)),
      fields: { [key]: value },
    };
  };
  const interval = (kind) => ({
    key: kind,
    value: (row) => line[`${kind}_low`][row],
    cell: (row) => stat.span(line[`${kind}_low`][row], line[`${kind}_high`][row]),
    fields: ofStat(`${kind}_low`, `${kind}_high`),
  });
  const toCome = (row) => stat.gap(observed[row], predicted[row]);
  const addsUp = "final" in line;
  const hasRanges = line.talent_low.some((value) => value != null);
  const hasSlashLine = !stat.isTotal && side.slashLine.every((name) => name in roster.columns.stats);
  const level = levelText(options.level);
  return [
    playerColumn(roster),
    roster.has("team") && fact("team", "Team", ".words.wraps.wide4"),
    roster.has("position") && fact("position", "Pos", ".words.wraps.wide4", (row) => roster.position(row)),
    roster.has("age") && fact("age", "Age", ".wide2"),
    timeColumn(roster),
    { title: "So far", classes: changes ? ".spare.wide4" : ".spare", best: stat.up, ...number("observed") },
    {
      title: `Predicted ${stat.label}`,
      about: `for ${games}. ${stat.caveat ?? ""}`,
      classes: ".main",
      best: stat.up,
      ...number("predicted"),
    },
    addsUp &&
      !isAhead && {
        title: "Final",
        about: "with what he has so far.",
        classes: ".wide4",
        best: stat.up,
        ...number("final"),
      },
    !addsUp && {
      key: "gap",
      title: "vs. so far",
      classes: changes ? ".wide2" : ".wide4",
      best: stat.up,
      value: toCome,
      cell: (row) => stat.move(toCome(row)),
      fields: { [`${stat.name}_vs_so_far`]: (row) => stat.amount(toCome(row)) },
    },
    changes && {
      key: "change",
      title: `Since ${changes.text}`,
      about: `how his ${addsUp ? "final figure" : "prediction"} has moved.`,
      best: stat.up,
      value: (row) => changes.values[row],
      cell: (row) => stat.move(changes.values[row]),
      fields: { [`${stat.name}_change`]: (row) => stat.amount(changes.values[row]) },
    },
    hasRanges && {
      title: "True talent",
      about: `the range that holds it, ${level} of the time.`,
      classes: ".wide3",
      best: stat.up,
      ...interval("talent"),
    },
    addsUp && {
      title: "Range",
      about: `what he does, ${level} of the time. It allows that he may lose his job or get hurt.`,
      classes: ".wide3",
      best: stat.up,
      ...interval("outcome"),
    },
    hasRanges && !worth.length && barColumn(line),
    hasSlashLine && slashColumn(roster, worth.length > 0 && changes),
    hasRanges &&
      !hasSlashLine && {
        title: "Results",
        about: `the same for what he does in his next ${side.spanText(options.span)}, or in his own number of them.`,
        classes: ".wide2",
        best: stat.up,
        ...interval("outcome"),
      },
    ...worth.filter((name) => name !== stat.name).map((name) => worthColumn(roster, name)),
  ]
    .filter(Boolean)
    .map((column) => ({ classes: "", best: 1, ...column }));
}

/** A utility man's positions may take two lines. */
const breakable = (text) => text.split(/(?<=\/)/).map((part, at) => [at > 0 && el("wbr"), part]);

/** A link, so that a player can be opened in another tab. */
export function playerLink(roster, row) {
  const player = roster.columns.id[row];
  const open = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    enter({ player });
  };
  return el(
    "a.name",
    { href: addressWith({ player }), onclick: open, "data-focus": `player ${player}` },
    roster.fullName(row),
  );
}

function playerColumn(roster) {
  const tag = (row) =>
    roster.isPitcher(row) && !roster.columns.position[row] && el("abbr.tag", { title: "Pitcher" }, "P");
  const place = (row) => dotted([roster.columns.team[row], roster.position(row)]);
  return {
    key: "name",
    title: "Player",
    classes: ".words.who",
    value: (row) => roster.name(row),
    cell: (row) => [playerLink(roster, row), tag(row), el("small.narrow", place(row))],
    fields: { id: (row) => roster.columns.id[row], name: (row) => roster.columns.name[row] },
  };
}

function timeColumn({ side, columns }) {
  const { field, label } = side.time;
  const value = (row) => columns[field][row];
  return { key: field, title: label, value, cell: (row) => side.timeText(value(row)), fields: { [field]: value } };
}

function worthColumn({ side, columns }, name) {
  const [stat, { predicted }] = [side.stats[name], columns.stats[name]];
  const isWins = stat.name === "war";
  return {
    key: stat.name,
    title: `${stat.label} to\u00a0come`,
    about: isWins ? `wins in those games. ${stat.caveat}` : null,
    classes: isWins ? ".brief.wide4" : ".brief.wide2",
    value: (row) => predicted[row],
    cell: (row) => stat.text(predicted[row]),
    fields: { [`${stat.name}_predicted`]: (row) => predicted[row] },
  };
}

function barColumn({ talent_low, talent_high, predicted }) {
  return {
    classes: ".drawn.wide1",
    cellsFor(rows) {
      const place = scaleOver(rows.flatMap((row) => [talent_low[row], talent_high[row], predicted[row]]));
      return (row) =>
        talentTrack(place, { talent_low: talent_low[row], talent_high: talent_high[row], predicted: predicted[row] });
    },
  };
}

/** It sorts by the sum of its last two, which for a batter is OPS. */
function slashColumn({ side, columns }, isCrowded) {
  const { slashLine, stats } = side;
  const of = (name) => (row) => columns.stats[name].predicted[row];
  return {
    key: "line",
    title: "Predicted line",
    about: `${slashLine.map((name) => stats[name].label).join("/")}.`,
    classes: isCrowded ? ".wide1" : ".wide2",
    best: stats[slashLine[0]].up,
    value: (row) => of(slashLine[1])(row) + of(slashLine[2])(row),
    cell: (row) => slashLine.map((name) => stats[name].text(of(name)(row))).join("/"),
    fields: Object.fromEntries(slashLine.map((name) => [`${name}_predicted`, of(name)])),
  };
}
