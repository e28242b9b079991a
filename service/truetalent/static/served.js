// A fit on the server, as the source of a board (see board.js).

import { asJson, read, withQuery } from "./api.js";
import { given } from "./dom.js";
import { day, moment, shortDay } from "./format.js";

export async function servedFit(job, left) {
  const get = (path, query) => read(withQuery(path, query), left);
  const post = (path, body) => read(path, left, asJson({ fit: job.id, ...body }));
  const stats = job.stats;
  const players = `fits/${job.id}/players`;
  const [reply, plots, named] = await Promise.all([
    post("predict", { stats, shape: "columns" }),
    read(`plots/fits/${job.id}`, left),
    job.name == null ? [] : get("fits", { name: job.name, limit: 1000 }).then(({ fits }) => fits),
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
  const compare = async (ids, stat, atBats) =>
    (await post("compare", { players: ids, stat: stat.name, future_at_bats: atBats })).players;
  return {
    isLive: true,
    job,
    predictions: reply.predictions,
    options: given.options,
    plots,
    latest: named.find((fit) => fit.holds_name && fit.id !== job.id),
    dates: earlierDates(job, named),
    explained,
    changes,
    compare,
    trajectory: named.length > 1 ? trajectory : null,
  };
}

/** The name's fits before this one, latest first, as a menu's choices. Of those for one date, only the last sent. */
function earlierDates(job, fits) {
  const place = (fit) => `${fit.as_of ?? fit.created_at.slice(0, 10)} ${fit.created_at}`;
  const earlier = fits.filter((fit) => fit.status === "succeeded" && place(fit) < place(job));
  earlier.sort((a, b) => (place(a) < place(b) ? 1 : -1));
  return earlier
    .filter((fit, at) => !fit.as_of || fit.as_of !== earlier[at - 1]?.as_of)
    .map((fit) => (fit.as_of ? [fit.as_of, day(fit.as_of)] : [fit.id, `Run ${moment(fit.created_at)}`]));
}
