// Files and options, sent as a fit or a backtest.

import { request, withQuery } from "./api.js";
import { given } from "./dom.js";
import { fileMark } from "./files.js";
import { storedFacts } from "./heading.js";
import { choose } from "./question.js";

// After this the job's own view shows how it is going.
const WAIT = "wait=2";
// What was last sent and never answered. Sent again, it goes under the same key and name, and so is stored once.
let unanswered;

const orderMark = ({ parts, ...order }) => JSON.stringify([order, parts.map(([role, file]) => [role, fileMark(file)])]);

/** An order has `kind`, `parts` and `options`. Resolves to the job, or to null if the user drew back. */
export async function submit(order, signal) {
  const parts = await readParts(order.parts);
  const saved = await savedRequest(parts[0][1]);
  // Its own name would otherwise be taken by one who chose to go on without.
  if (saved) parts[0][1] = new File([JSON.stringify({ ...saved, name: undefined })], parts[0][1].name);
  if (unanswered?.mark !== orderMark(order)) {
    // A name must be printable, and a file's may hold such things as a no-break space.
    const wanted =
      order.options.name ??
      saved?.name ??
      parts[0][1].name
        .slice(0, 200)
        .replace(/[\p{C}\p{Z}]+/gu, " ")
        .trim();
    const name = await agreedName(order.kind, wanted, signal);
    if (name === undefined) return null;
    unanswered = { mark: orderMark(order), name, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  }
  const sending = asForm(order.kind, parts, { ...order.options, name: unanswered.name });
  try {
    const job = await send(...sending, { "Idempotency-Key": unanswered.key }, signal);
    unanswered = null;
    return job;
  } catch (error) {
    if (error.passing) error.message += " Try again: whatever became of this one, it will be stored only once.";
    else if (!signal.aborted) unanswered = null;
    throw error;
  }
}

export function send(path, call, headers, signal) {
  return request(path, { ...call, signal, headers: { ...call.headers, ...headers, Prefer: WAIT } });
}

export function asForm(kind, parts, options) {
  const body = new FormData();
  for (const [role, file] of parts) body.append(role, file);
  // As JSON a list can be empty.
  const asText = ([name, value]) => [name, Array.isArray(value) ? JSON.stringify(value) : value];
  return [withQuery(kind, Object.fromEntries(Object.entries(options).map(asText))), { method: "POST", body }];
}

export async function jobsNamed(kind, name, signal) {
  return (await request(withQuery(`${kind}s`, { name, limit: 1000 }), { signal }))[`${kind}s`];
}

/** The name to use, which is null for none; undefined if the user draws back. */
async function agreedName(kind, name, signal) {
  const jobs = await jobsNamed(kind, name, signal);
  const holder = jobs.find((job) => job.holds_name) ?? jobs.find((job) => job.status !== "failed");
  if (!holder) return name;
  const about =
    `There is a ${kind} of that name (${storedFacts(kind, holder)}). Links and programs that use the name would get ` +
    `this one instead${holder.as_of ? ", unless this one's last day played is earlier" : ""}.`;
  const answer = await choose(
    `“${name}” is in use`,
    about,
    { join: "Use the name", apart: "Go on without a name" },
    "Cancel",
  );
  return { join: name, apart: null }[answer];
}

/** Copies in memory, since a browser reports a file that changed on disk as a fault of the network. */
async function readParts(parts) {
  if (parts.reduce((total, [, file]) => total + file.size, 0) > given.maxBytes) {
    throw new Error(`That is over this server's limit of ${given.maxBytes.toLocaleString("en-US")} bytes. Send less.`);
  }
  const copy = async ([role, file]) => {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`“${file.name}” has changed or moved since you chose it. Choose it again.`);
    });
    return [role, new File([bytes], file.name)];
  };
  return Promise.all(parts.map(copy));
}

/** A request's body, saved as a file, brings its own options. The server reads any other JSON, or says what is wrong with it. */
async function savedRequest(file) {
  if (!/\.json$/i.test(file.name)) return null;
  try {
    const body = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
    return body?.players ? body : null;
  } catch {
    return null;
  }
}
