// A player's prediction in each of a name's fits, drawn through time.

import { el, svg } from "./dom.js";
import { scaleOver } from "./ranges.js";

// With more fits than this the dots would hide the line.
const MOST_DOTS = 30;

/** `entries` are a name's fits in order, each with his `prediction`; `current` is the id of the fit on show. */
export function trajectoryChart(stat, entries, current) {
  const points = entries
    .filter(({ prediction }) => prediction.stats?.[stat.name])
    .map(({ prediction, ...fit }) => ({ ...fit, ...prediction.stats[stat.name] }));
  if (points.length < 2) return null;
  const [first, last] = [points[0], points.at(-1)];
  const elapsed = (point) => new Date(point.as_of) - new Date(first.as_of);
  const isDated = points.every(({ as_of }) => as_of);
  const across = (point) =>
    100 * (isDated ? elapsed(point) / elapsed(last) : points.indexOf(point) / (points.length - 1));
  const when = ({ as_of, short }) => `${as_of ? "on" : "in"} ${short}`;
  const ranged = points.filter((point) => point.talent_low != null);
  // A first week's line would flatten the rest, so it may run off the chart.
  const values = [
    ...points.flatMap((point) => [point.talent_low, point.talent_high, point.predicted]),
    last.observed,
  ].filter((value) => value != null);
  const place = scaleOver(values);
  const path = (among, field) => among.map((point) => `${across(point)},${100 - place(point[field])}`).join(" ");
  const dot = (point) =>
    el(`span.dot${point.id === current ? "" : ".small"}`, {
      title: `${point.long}: predicted ${stat.text(point.predicted)}, ${stat.text(point.observed)} so far`,
      style: { left: `${across(point)}%`, top: `${100 - place(point.predicted)}%` },
    });
  const tick = (value) => el("span.level", { style: { top: `${100 - place(value)}%` } }, stat.text(value));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return [
    el("h3", "Through the season"),
    el(
      "p",
      `${stat.text(first.predicted)} ${when(first)}, ${stat.text(last.predicted)} ${when(last)} (`,
      stat.move(stat.gap(first.predicted, last.predicted)),
      ").",
    ),
    el(
      "div.chart",
      { "aria-hidden": true },
      [low, (low + high) / 2, high].map(tick),
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("polygon.band", { points: `${path(ranged, "talent_high")} ${path(ranged.toReversed(), "talent_low")}` }),
        svg("polyline.so-far", {
          points: path(
            points.filter((point) => point.observed != null),
            "observed",
          ),
        }),
        svg("polyline.predicted", { points: path(points, "predicted") }),
      ),
      points.filter((point) => points.length <= MOST_DOTS || point.id === current).map(dot),
    ),
    el("p.dates.hint", el("span", first.long), el("span", last.long)),
    el(
      "p.hint",
      `The line is his ${stat.label} as predicted for the rest of that season, the band his true talent, and the dashes his ${stat.label} so far.`,
    ),
  ];
}
