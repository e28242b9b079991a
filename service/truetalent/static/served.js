// A fit on the server, as the source of a board (see board.js).

import { asJson, read, withQuery } from "./api.js";
import { fitsBefore, inSeasonOrder } from "./chronology.js";
import { tradeButtons } from "./deal.js";
import { given } from "./dom.js";
import { day } from "./format.js";
import { sideOf } from "./sides.js";
import { givesWins, worthShown } from "./whatif.js";

/** The reply to `asked`, with the labels among the columns of its predictions. */
export async function predictedColumns(asked, left) {
  const reply = await read("predict", left, asJson({ ...asked, shape: "columns" }));
  return { ...reply, predictions: { ...reply.labels, ...reply.predictions } };
}

export async function servedFit(job, left) {
  const get = (path, query) => read(withQuery(path, query), left);
  const post = (path, body) => read(path, left, asJson({ fit: job.id, ...body }));
  const side = sideOf(job);
  const players = `fits/${job.id}/players`;
  const usualStats = [...job.stats, ...worthShown(job)];

  /** The reply for everyone, with `stat` beside the usual ones. */
  async function everyone(stat, whatIf) {
    const stats = [...new Set([...usualStats, stat].filter(Boolean))];
    return predictedColumns({ fit: job.id, stats, ...whatIf }, left);
  }

  const one = async (id, asked) => (await post("predict", { players: [{ id }], ...asked })).predictions[0];
  const entriesOf = async (id) => (await get(`${players}/${encodeURIComponent(id)}`, { stats: job.stats })).trajectory;

  const [reply, plots, named] = await Promise.all([
    everyone(),
    read(`plots/fits/${job.id}`, left),
    job.name == null ? [] : get("fits", { name: job.name, limit: 1000 }).then(({ fits }) => fits),
  ]);
  // The list has the last sent first.
  const fits = named.filter((fit) => fit.status === "succeeded" && sideOf(fit) === side).reverse();
  const isMixed = new Set(fits.map(({ as_of }) => Boolean(as_of))).size > 1;
  const ordered = inSeasonOrder(
    fits,
    isMixed ? await busiestTimes(side.time.field, reply.predictions, entriesOf) : null,
  );

  function explained(id, stat, threshold, span, whatIf) {
    const asked = { stats: job.stats, thresholds: { [stat.name]: threshold }, [side.asking.span]: span, explain: true };
    return one(id, { ...asked, ...whatIf });
  }

  async function changes(stat, since, whatIf) {
    const moved = await get(players, { stats: stat.name, since, shape: "columns", ...whatIf });
    const { fit, as_of } = moved.since;
    const text = ordered.find(({ id }) => id === fit)?.short ?? (as_of ? day(as_of) : "the earlier fit");
    // A total to come shrinks as games are played, so it is the season's whole that is followed.
    const { predicted, change, final = predicted, final_change = change } = moved.predictions.stats[stat.name];
    return { text, values: final_change.map((by, row) => (by == null ? null : stat.gap(final[row] - by, final[row]))) };
  }

  async function trajectory(id) {
    const byFit = new Map((await entriesOf(id)).map(({ fit, prediction }) => [fit, prediction]));
    return ordered.filter((fit) => byFit.has(fit.id)).map((fit) => ({ ...fit, prediction: byFit.get(fit.id) }));
  }

  const compare = async (ids, stat, span, whatIf) =>
    (await post("compare", { players: ids, stat: stat.name, [side.asking.span]: span, ...whatIf })).players;
  return {
    isLive: true,
    job,
    side,
    predictions: reply.predictions,
    notes: reply.notes,
    options: { ...given.options, span: side.asking.usual_span, seasons_ahead: reply.seasons_ahead },
    plots,
    latest: named.find((fit) => fit.holds_name && fit.id !== job.id),
    dates: fitsBefore(job, ordered).map(({ id, as_of, short, long }) => (as_of ? [as_of, short] : [id, long])),
    everyone,
    one,
    explained,
    changes,
    compare,
    trade: givesWins(job) ? (ids) => tradeButtons(job, ids) : null,
    trajectory: ordered.length > 1 ? trajectory : null,
  };
}

/** By fit, the playing time of the player who has most. */
async function busiestTimes(field, { id, [field]: times }, entriesOf) {
  const busiest = times.reduce((best, each, row) => (each > times[best] ? row : best), 0);
  return new Map((await entriesOf(id[busiest])).map(({ fit, prediction }) => [fit, prediction[field]]));
}
