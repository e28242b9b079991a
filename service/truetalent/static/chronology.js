// A name's fits in the season's order, and what each is called.

import { day, moment, shortDay } from "./format.js";

/**
 * Those that stand: of two for one day, the later sent. An undated one follows all that were sent before it, unless
 * `times`, one busy player's playing time by fit, tells where each belongs.
 */
export function inSeasonOrder(fits, times) {
  const sent = fits.toSorted((a, b) => a.created_at.localeCompare(b.created_at));
  const lastFor = new Map(sent.map((fit) => [fit.as_of, fit]));
  let reached = "";
  const placed = sent.map((fit) => {
    if (fit.as_of > reached) reached = fit.as_of;
    return { fit, place: fit.as_of ?? `${reached}+` };
  });
  const ordered = placed
    .sort((a, b) => (a.place > b.place) - (a.place < b.place))
    .map(({ fit }) => fit)
    .filter((fit) => !fit.as_of || lastFor.get(fit.as_of) === fit);
  const oneSeason = new Set(ordered.map(({ season }) => season).filter(Boolean)).size <= 1;
  if (oneSeason && ordered.every(({ id }) => times?.has(id))) ordered.sort((a, b) => times.get(a.id) - times.get(b.id));
  return withWords(ordered);
}

/** Each gains a `short` name for a column or a sentence, and a `long` one for a menu. */
function withWords(fits) {
  const years = new Set(fits.filter(({ as_of }) => as_of).map(({ as_of }) => as_of.slice(0, 4)));
  const dayText = years.size > 1 ? day : shortDay;
  return fits.map(({ id, as_of, created_at }, at) => ({
    id,
    as_of,
    short: as_of ? dayText(as_of) : `fit\u00a0${at + 1}`,
    long: as_of ? day(as_of) : `Fit ${at + 1} (undated, run ${moment(created_at)})`,
  }));
}

/** Those before `job`, latest first. One that was replaced stands where its day does. */
export function fitsBefore(job, ordered) {
  const own = ordered.findIndex(({ id, as_of }) => id === job.id || (as_of && as_of === job.as_of));
  return ordered.slice(0, Math.max(own, 0)).reverse();
}
