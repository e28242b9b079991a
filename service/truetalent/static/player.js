// One player: his line, why it is predicted as it is, how sure that is, and how it has moved.

import { change } from "./address.js";
import { el, fill, filler, onChange } from "./dom.js";
import { chance, count, dotted, levelText, percent } from "./format.js";
import { mark, scaleOver, track } from "./ranges.js";
import { recordAt } from "./roster.js";
import { openSheet, sheetHead } from "./sheet.js";
import { reasons } from "./steps.js";
import { trajectoryChart } from "./trajectory.js";
import { MOST_COMPARED } from "./view.js";

const FLAG_NOTES = {
  few_at_bats: "He has very few at-bats, so his own line says little.",
  outside_fit: "He lies outside the range of the fitted players, and is treated like the nearest of them.",
  unseen_group: "The fit saw no players of his kind (pitcher or position player).",
  missing_covariate: "One of the columns that the method uses is missing for him.",
  likely_pitcher: "He is not marked as a pitcher, but bats like one and is predicted as one.",
  limited: "His prediction is held near his own line, as was asked.",
};

export function playerSheet(source, roster, { player: row, picked }) {
  const player = recordAt(roster.columns, row);
  const [tiles, why, sure, moved] = ["div.tiles", "section.why", "section.sure", "section.trajectory"].map((tag) =>
    el(tag),
  );
  const [fillWhy, fillSure, fillMoved] = [why, sure, moved].map(filler);
  const canPick = source.compare && !picked.includes(player.id) && picked.length < MOST_COMPARED;
  const facts = dotted([roster.facts(row), `${player.hits}\u00a0for\u00a0${player.at_bats}`, `id\u00a0${player.id}`]);
  const remove = openSheet(".player", { player: null, why: null, mark: null }, (close) => [
    sheetHead(
      roster.name(row),
      facts,
      close,
      canPick && el("button", { onclick: () => close({ pick: [...picked, player.id] }) }, "Add to comparison"),
    ),
    tiles,
    el(
      "p.hint",
      "Predicted for the rest of the season",
      player.talent_low != null && `, with a ${levelText(source.options.level)} range for his true talent`,
      ".",
    ),
    player.flags.map((flag) => el("p.flag", FLAG_NOTES[flag] ?? flag)),
    why,
    moved,
    sure,
  ]);
  const trajectory = source.trajectory?.(player.id);

  const showStat = onChange((stat, threshold, atBats) => {
    fill(
      tiles,
      roster.stats.map((each) => tile(each, player.stats[each.name], each === stat)),
    );
    const explained = source.explained(player.id, stat, threshold, atBats);
    const heading = (line) => el("h3", `Why ${stat.text(line.predicted)}`);
    fillWhy(explained.then(({ stats }) => [heading(stats[stat.name]), reasons(stat, stats[stat.name])]));
    // A failure is told once, above.
    fillSure(
      explained.then(
        (found) => certainty(stat, found, threshold, found.future_at_bats ?? atBats, source),
        () => null,
      ),
    );
    if (trajectory) fillMoved(trajectory.then((entries) => trajectoryChart(stat, entries, source.job.id)));
  });
  const show = ({ explained: stat, mark, atBats }) =>
    showStat(stat, mark ?? source.options.thresholds[stat.name], atBats);
  return { show, remove };
}

function tile(stat, { predicted, observed, talent_low, talent_high }, chosen) {
  return el(
    "button.tile",
    { "aria-pressed": String(chosen), "data-focus": stat.name, onclick: () => change({ why: stat.name, mark: null }) },
    el("span.label", stat.label),
    el("strong", stat.text(predicted)),
    talent_low != null && el("span", stat.span(talent_low, talent_high)),
    observed != null && el("span", `so far ${stat.text(observed)}`),
  );
}

function certainty(stat, player, threshold, atBats, { options, isLive }) {
  const line = player.stats[stat.name];
  const earned = stat.name === "avg" && player.at_bats > 0;
  const share =
    earned &&
    el("p.hint", `This season's at-bats count for ${percent(1 - player.shrinkage_weight)} of his predicted average.`);
  if (line.talent_low == null) return [el("p.hint", "This method gives no ranges or chances for him."), share];
  const toCome = `next ${count(atBats, "at-bat")}`;
  const place = scaleOver([line.outcome_low, line.outcome_high, line.talent_low, line.talent_high, line.observed]);
  const range = (label, low, high) => {
    const drawn = track(
      mark("bar", place, low, high),
      mark("dot", place, line.predicted),
      mark("tick", place, line.observed),
    );
    return el("div", el("dt", label), el("dd", drawn, el("span", stat.span(low, high))));
  };
  return [
    el("h3", "How sure that is"),
    el(
      "dl.bars",
      range("True talent", line.talent_low, line.talent_high),
      range(`His ${toCome}`, line.outcome_low, line.outcome_high),
    ),
    el(
      "p.hint",
      `${levelText(options.level)} ranges. The dot is the prediction`,
      line.observed != null && `, and the upright line his ${stat.label} so far`,
      ".",
    ),
    el(
      "p.chances",
      `Chance of ${stat.label} above `,
      isLive ? markInput(stat, threshold) : stat.text(threshold),
      el(
        "span",
        el("strong", chance(line.chance_talent_above)),
        " in true talent, ",
        el("strong", chance(line.chance_above)),
        ` over his ${toCome}.`,
      ),
    ),
    share,
  ];
}

function markInput(stat, threshold) {
  function onchange({ target }) {
    const typed = parseFloat(target.value);
    // People say "340" for .340.
    const scale = stat.isRate ? 100 : /^\s*\d{3,4}\s*$/.test(target.value) ? 1000 : 1;
    if (typed >= 0 && typed / scale <= stat.ceiling) change({ mark: +(typed / scale).toFixed(4) });
    else target.value = target.defaultValue;
  }
  return el("input.mark", {
    value: stat.text(threshold),
    inputmode: "decimal",
    "aria-label": `${stat.label} to beat`,
    "data-focus": "mark",
    onchange,
  });
}
