// Intervals drawn as bars on a shared scale.

import { el } from "./dom.js";

/** A function from a value to its place, from 0 to 100, on a scale that holds all of `values`. */
export function scaleOver(values) {
  const known = values.filter((value) => value != null);
  const [least, most] = [
    known.reduce((a, b) => Math.min(a, b), Infinity),
    known.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  const margin = Math.max(0.04 * (most - least), 0.002);
  return (value) => (100 * (value - least + margin)) / (most - least + 2 * margin);
}

/** A mark at `from`, or a stretch from there to `to`. */
export function mark(kind, place, from, to) {
  if (from == null) return null;
  const width = to == null ? "" : `${Math.abs(place(to) - place(from))}%`;
  return el(`span.${kind}`, { style: { left: `${place(Math.min(from, to ?? from))}%`, width } });
}

/** The numbers always stand beside it, so a screen reader passes over it. */
export const track = (...marks) => el("span.track", { "aria-hidden": true }, marks);

export function talentTrack(place, { talent_low, talent_high, predicted }) {
  return track(mark("bar", place, talent_low, talent_high), mark("dot", place, predicted));
}
