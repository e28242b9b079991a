// The address holds all the state of a view: #/fits/ID?stat=woba&team=NYY. Nothing else remembers any.

const CHANGED = "addresschange";

export function address() {
  const [, path, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { path, query: new URLSearchParams(query) };
}

/** This address with `changes` made to its query. An empty value takes its name out, and a list repeats it. */
export function addressWith(changes) {
  const { path, query } = address();
  for (const [name, values] of Object.entries(changes)) {
    query.delete(name);
    for (const value of [values].flat()) if (value != null && value !== "") query.append(name, value);
  }
  return `#${path}${query.size ? `?${query}` : ""}`;
}

export function change(changes) {
  history.replaceState(history.state, "", addressWith(changes));
  dispatchEvent(new Event(CHANGED));
}

/** A change that Back undoes. */
export function enter(changes) {
  history.pushState({ entered: true }, "", addressWith(changes));
  dispatchEvent(new Event(CHANGED));
}

/** For whoever came by a link: as if he had entered it from the address with `changes`, so that Back leads there. */
export function enterFrom(changes) {
  if (history.state?.entered) return;
  const asked = location.hash;
  history.replaceState(null, "", addressWith(changes));
  history.pushState({ entered: true }, "", asked);
}

/** Undo `enter`, and then make `changes`. */
export function leave(changes) {
  if (!history.state?.entered) return change(changes);
  addEventListener("popstate", () => change(changes), { once: true });
  history.back();
}

/** Call `show` now, and at each change of the query, until `signal` is aborted. */
export function watch(show, signal) {
  const { path } = address();
  const tell = () => address().path === path && show(address().query);
  for (const event of [CHANGED, "hashchange"]) addEventListener(event, tell, { signal });
  tell();
}
