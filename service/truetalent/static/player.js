// One player: his line, why it is predicted as it is, how sure that is, and how it has moved.

import { address, change } from "./address.js";
import { el, filler, given, onChange } from "./dom.js";
import { chance, dotted, levelText, percent } from "./format.js";
import { markField } from "./marks.js";
import { mark, scaleOver, track } from "./ranges.js";
import { recordAt } from "./roster.js";
import { openSheet, sheetHead } from "./sheet.js";
import { fromHisLine } from "./skills.js";
import { reasons } from "./steps.js";
import { trajectoryChart } from "./trajectory.js";
import { MOST_COMPARED } from "./view.js";
import { HIS, WHAT_IF, answersWhatIf, gamesText, whatIfMenus } from "./whatif.js";
import { flagNote } from "./words.js";
import { seasonsPicture, totalsTable } from "./worth.js";

const HIS_NAMES = ["player", "why", "mark", ...WHAT_IF.map((name) => HIS + name)];
export const PLAYER_CLOSED = Object.fromEntries(HIS_NAMES.map((name) => [name, null]));

export function playerSheet(source, roster, { player: row, picked, whatIf: ofBoard }) {
  const { side } = source;
  const player = recordAt(roster.columns, row);
  const menus = answersWhatIf(source) && whatIfMenus(source, HIS, ofBoard);
  const line = el("div.line");
  const sections = ["why", "from-league", "totals", "ahead", "trajectory", "sure"].map((name) => el(`section.${name}`));
  const [fillLine, fillWhy, fillSteps, fillTotals, fillAhead, fillMoved, fillSure] = [line, ...sections].map(filler);
  const canPick = source.compare && !picked.includes(player.id) && picked.length < MOST_COMPARED;
  const facts = dotted([roster.facts(row), side.lineText(player), `id\u00a0${player.id}`]);
  const remove = openSheet(source.job, ".player", PLAYER_CLOSED, (close) => [
    sheetHead(roster.name(row), facts, close),
    el(
      "div.actions.his",
      canPick && el("button", { onclick: () => close({ pick: [...picked, player.id] }) }, "Add to comparison"),
      source.trade?.([player.id]),
    ),
    menus && menus.element,
    line,
    sections,
  ]);
  const trajectory = source.trajectory?.(player.id);

  const showStat = onChange((stat, threshold, span, asked) => {
    const whatIf = JSON.parse(asked);
    const explained = source.explained(player.id, stat, threshold, span, whatIf);
    // A failure is told once, at the top.
    const once = (draw) => explained.then(draw, () => null);
    fillLine(explained.then((found) => hisLine(source, roster.stats, found, stat, whatIf)));
    fillWhy(
      once(({ stats }) => titled(`Why ${stat.text(stats[stat.name].predicted)}`, fromHisLine(stat, stats[stat.name]))),
    );
    fillSteps(once(({ stats }) => titled("From the league to him", reasons(side, stat, stats[stat.name]))));
    fillSure(once((found) => certainty(stat, found, threshold, found[side.asking.span] ?? span, source)));
    if (trajectory) fillMoved(trajectory.then((entries) => trajectoryChart(stat, entries, source.job.id)));
  });
  const showTotals = onChange((asked) => fillTotals(totalsTable(source, player.id, JSON.parse(asked))));
  const showAhead = onChange((stat, asked) => fillAhead(seasonsPicture(source, player.id, stat, JSON.parse(asked))));

  function show({ explained: stat, mark, span, hisWhatIf }) {
    showStat(stat, mark ?? source.options.thresholds[stat.name] ?? stat.mark, span, JSON.stringify(hisWhatIf));
    if (!menus) return;
    menus.show(address().query);
    showTotals(JSON.stringify(hisWhatIf));
    showAhead(stat, JSON.stringify({ ...hisWhatIf, seasons_ahead: undefined }));
  }
  return { show, remove };
}

const titled = (title, content) => content && [el("h3", title), content];

function hisLine(source, stats, player, chosen, whatIf) {
  const range = `, with a ${levelText(source.options.level)} range for his true talent`;
  return [
    el(
      "div.tiles",
      stats.map((stat) => tile(stat, player.stats[stat.name], stat === chosen)),
    ),
    el(
      "p.hint",
      `Predicted for ${gamesText(source, whatIf)}`,
      player.stats[chosen.name].talent_low != null && range,
      ".",
    ),
    player.flags.map((flag) => el("p.flag", flagNote(flag))),
  ];
}

/** Some methods move each man by a share of his own, which only his prediction tells. */
function shareText(stat, player, { job: { model }, side }) {
  const isDefault = given.methods.some((method) => method.default && method.name === model.method);
  if (!player[side.time.field] || stat.name !== (isDefault ? side.weighed : side.usualStat)) return null;
  if (isDefault)
    return `This season's ${side.asking.span_words} count for ${percent(1 - player.shrinkage_weight)} of his predicted ${stat.label}.`;
  const { prior, predicted, observed } = player.stats[stat.name];
  const share = stat.gap(prior, predicted) / stat.gap(prior, observed);
  const expected = `the ${stat.text(prior)} that was expected of him`;
  return share >= 0 && share <= 1 && `He is moved ${percent(share)} of the way from ${expected} to his own line.`;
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

function certainty(stat, player, threshold, span, source) {
  const { side, options, isLive } = source;
  const line = player.stats[stat.name];
  const earned = shareText(stat, player, source);
  const share = earned && el("p.hint", earned);
  if (line.talent_low == null) return [el("p.hint", "This method gives no ranges or chances for him."), share];
  const toCome = `next ${side.spanText(span)}`;
  const place = scaleOver([line.outcome_low, line.outcome_high, line.talent_low, line.talent_high, line.observed]);
  const range = (label, low, high) => {
    const drawn = track(
      mark("bar", place, low, high),
      mark("dot", place, line.predicted),
      mark("tick", place, line.observed),
    );
    return el("div", el("dt", label), el("dd", drawn, el("span", stat.span(low, high))));
  };
  // To beat a mark is to stay under it, where less is better.
  const beats = (above) => chance(stat.up > 0 || above == null ? above : 1 - above);
  const chances = el(
    "span.odds",
    el("strong", beats(line.chance_talent_above)),
    " in true talent, ",
    el("strong", beats(line.chance_above)),
    ` over his ${toCome}.`,
  );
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
      `Chance of ${stat.label} ${stat.up > 0 ? "above" : "at or below"} `,
      isLive ? markField(stat, threshold, chances) : [stat.text(threshold), chances],
    ),
    share,
  ];
}
