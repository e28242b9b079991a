// A fit on the server, as the source of a board (see board.js).

import { asJson, read, withQuery } from "./api.js";
import { given } from "./dom.js";
import { day, moment, shortDay } from "./format.js";

export async function servedFit(job, left) {
  const get = (path, query) => read(withQuery(path, query), left);
  const post = (path, body) => read(path, left, asJson({ fit: job.id, ...body }));
  const stats = job.stats;
  const players = `fits/${job.id}/players`;
  const [reply, plots, dates] = await Promise.all([
    post("predict", { stats, shape: "columns" }),
    read(`plots/fits/${job.id}`, left),
    job.name == null ? [] : get("fits", { name: job.name, limit: 1000 }).then(({ fits }) => earlierDates(job, fits)),
  ]);

  async function explained(id, stat, threshold, atBats) {
    const asked = { stats: [stat.name], thresholds: { [stat.name]: threshold }, future_at_bats: atBats, explain: true };
    return (await post("predict", { players: [{ id }], ...asked })).predictions[0];
  }

  async function changes(stat, since) {
    const moved = await get(players, { stats: stat.name, since, shape: "columns" });
    const text = moved.since.as_of ? shortDay(moved.since.as_of) : "the earlier fit";
    return { text, values: moved.predictions.stats[stat.name].change };
  }

  const trajectory = async (id) => (await get(`${players}/${encodeURIComponent(id)}`, { stats })).trajectory;
  const compare = async (ids, stat, atBats) => (await post("compare", { players: ids, stat: stat.name, future_at_bats: atBats })).players;
  const source = { isLive: true, job, predictions: reply.predictions, options: given.options, plots, dates };
  return { ...source, explained, changes, compare, trajectory: job.name == null ? null : trajectory };
}

/** The name's fits before this one, latest first. Of those for one date, only the last sent. */
function earlierDates(job, fits) {
  const place = (fit) => `${fit.as_of ?? fit.created_at.slice(0, 10)} ${fit.created_at}`;
  const earlier = fits.filter((fit) => fit.status === "succeeded" && place(fit) < place(job));
  earlier.sort((a, b) => (place(a) < place(b) ? 1 : -1));
  return earlier
    .filter((fit, at) => !fit.as_of || fit.as_of !== earlier[at - 1]?.as_of)
    .map((fit) => ({ id: fit.id, text: fit.as_of ? day(fit.as_of) : `Run ${moment(fit.created_at)}` }));
}
