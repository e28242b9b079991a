// Calls to the service's public routes. Paths are relative, so that the page works under a proxy's sub-path.
// A refusal is thrown as an Error, with the reply's `status` and `errors`.

import { currentKey, replaceKey } from "./key.js";
import { inFormWords } from "./labels.js";

const PASSING = [429, 502, 503, 504];
const [FIRST_PAUSE, LONGEST_PAUSE] = [500, 4000];
// A dialog covers the page's banner, and so has its own.
const announce = (text) => document.querySelectorAll(".connection").forEach((banner) => (banner.textContent = text));
let retrying = 0;

/** One try, with the body read whole: a reply can be lost halfway too. `as` is "json" or "blob". */
export async function request(path, { as = "json", ...options } = {}) {
  const key = await currentKey();
  // A header's value is bytes.
  const sent = key ? { Authorization: `Bearer ${String.fromCharCode(...new TextEncoder().encode(key))}` } : {};
  const lost = () => {
    options.signal?.throwIfAborted();
    throw Object.assign(new Error("The server can't be reached."), { passing: true });
  };
  const reply = await fetch(path, { ...options, headers: { ...options.headers, ...sent } }).catch(lost);
  if (reply.ok) return reply[as]().catch(lost);
  const { status } = reply;
  if (status === 401) {
    await replaceKey(key);
    return request(path, { as, ...options });
  }
  const { detail, errors } = await reply.json().catch(() => ({}));
  throw Object.assign(new Error(inFormWords(detail ?? `The server answered ${status}.`)), {
    status,
    errors: errors?.map((each) => ({ ...each, message: inFormWords(each.message) })),
    passing: PASSING.includes(status),
  });
}

/** A call that changes nothing. While the server is away it says so and tries again, until `signal` is aborted. */
export async function read(path, signal, options) {
  let counted = false;
  try {
    for (let wait = FIRST_PAUSE; ; wait = Math.min(2 * wait, LONGEST_PAUSE)) {
      try {
        return await request(path, { signal, ...options });
      } catch (error) {
        if (!error.passing) throw error;
        if (!counted) retrying++;
        counted = true;
        announce(`${error.message} Trying again…`);
      }
      await pause(wait);
    }
  } finally {
    if (counted && !--retrying) announce("");
  }
}

export const asJson = (body) => ({
  method: "POST",
  body: JSON.stringify(body),
  headers: { "Content-Type": "application/json" },
});
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A path with a query, without the values that are empty. */
export function withQuery(path, values) {
  return `${path}?${new URLSearchParams(Object.entries(values).filter(([, value]) => value != null && value !== ""))}`;
}
