// A player's prediction in each of a name's fits, drawn through time.

import { el, svg } from "./dom.js";
import { day, shortDay, thousandths } from "./format.js";
import { scaleOver } from "./ranges.js";

// With more fits than this the dots would hide the line.
const MOST_DOTS = 30;

/** `entries` are the route's, oldest first; `current` is the id of the fit on show. */
export function trajectoryChart(stat, entries, current) {
  const points = entries
    .filter(({ prediction }) => prediction.stats?.[stat.name])
    .map(({ fit, as_of, fitted_at, prediction }) => ({
      fit,
      date: as_of ?? fitted_at,
      ...prediction.stats[stat.name],
    }));
  if (points.length < 2) return null;
  const [first, last] = [points[0], points.at(-1)];
  const elapsed = (point) => new Date(point.date) - new Date(first.date);
  const across = (point) =>
    100 * (elapsed(last) ? elapsed(point) / elapsed(last) : points.indexOf(point) / (points.length - 1));
  const ranged = points.filter((point) => point.talent_low != null);
  // A first week's line would flatten the rest, so it may run off the chart.
  const values = [
    ...points.flatMap((point) => [point.talent_low, point.talent_high, point.predicted]),
    last.observed,
  ].filter((value) => value != null);
  const place = scaleOver(values);
  const path = (among, field) => among.map((point) => `${across(point)},${100 - place(point[field])}`).join(" ");
  const dot = (point) =>
    el(`span.dot${point.fit === current ? "" : ".small"}`, {
      title: `${day(point.date)}: predicted ${stat.text(point.predicted)}, ${stat.text(point.observed)} so far`,
      style: { left: `${across(point)}%`, top: `${100 - place(point.predicted)}%` },
    });
  const tick = (value) => el("span.level", { style: { top: `${100 - place(value)}%` } }, stat.text(value));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return [
    el("h3", "Through the season"),
    el(
      "p",
      `${stat.text(first.predicted)} on ${shortDay(first.date)}, ${stat.text(last.predicted)} on ${shortDay(last.date)} (`,
      stat.move(thousandths(last.predicted) - thousandths(first.predicted)),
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
      points.filter((point) => points.length <= MOST_DOTS || point.fit === current).map(dot),
    ),
    el("p.dates.hint", el("span", day(first.date)), el("span", day(last.date))),
    el(
      "p.hint",
      `The line is his predicted ${stat.label}, the band his true talent, and the dashes his ${stat.label} so far.`,
    ),
  ];
}
