// Building elements. Text always goes in as text, never as markup.

/** What the server, or the report's writer, put in the document. */
export const given = JSON.parse(document.getElementById("given").textContent);

/** `el("td.number", {title: "…", onclick}, ...children)`. The attributes may be left out; so may a child, as null or false. */
export const el = (...parts) => built((tag) => document.createElement(tag), ...parts);
export const svg = (...parts) => built((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), ...parts);

function built(create, tagAndClasses, ...rest) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = create(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(rest[0]?.constructor === Object ? rest.shift() : {})) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    // The policy forbids the attribute, but not the object.
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, rest);
}

/** Replace the children. The keyboard's focus passes to the new element with the same `data-focus`, or near it. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.focus;
  const place = focused && [...element.querySelectorAll("[data-focus]")].indexOf(document.activeElement);
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  if (focused) heirTo(focused, place, element)?.focus({ preventScroll: true });
  return element;
}

/** The same control, else the one now in its place, else the last one before `element`. */
function heirTo(focused, place, element) {
  const visible = (within, selector) => [...within.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const inside = visible(element, "[data-focus]");
  const precedes = (each) => element.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_PRECEDING;
  return (
    inside.find((each) => each.dataset.focus === focused) ??
    inside[Math.min(place, inside.length - 1)] ??
    visible(document, "a, button, input, select, summary").findLast(precedes)
  );
}

/** A link may name a choice that a menu lacks, and nothing must apply unseen. */
export function showValue(control, asked) {
  const value = asked ?? "";
  if (control.options && ![...control.options].some((option) => option.value === value))
    control.append(...options([[value]]));
  if (control.value !== value) control.value = value;
}

/** `act`, skipped while its arguments are those of the call before. */
export function onChange(act) {
  let last;
  return (...now) => {
    if (last?.every((each, at) => each === now[at])) return;
    last = now;
    act(...now);
  };
}

/** A function that fills `element` with what a promise gives, unless a later call overtakes it. */
export function filler(element) {
  let calls = 0;
  return async (promise) => {
    const call = ++calls;
    element.ariaBusy = true;
    const children = await promise.catch(problem);
    if (call === calls) fill(element, children).ariaBusy = null;
  };
}

/** `choices` are pairs of a value and its text. */
export const options = (choices) => choices.map(([value, text = value]) => el("option", { value }, text));

/** Each of `columns` is a title, classes, and a function that gives a row's cell. */
export function simpleTable(columns, rows) {
  const head = el(
    "tr",
    columns.map(([title, classes]) => el(`th${classes}`, { scope: "col" }, title)),
  );
  const line = (row) =>
    el(
      "tr",
      columns.map(([, classes, cell]) => el(`td${classes}`, cell(row))),
    );
  return el("table", el("thead", head), el("tbody", rows.map(line)));
}

export function progress(text) {
  return el("div.progress", { role: "status" }, el("progress", { "aria-label": text }), el("span", text));
}

export function problem(error) {
  const line = ({ row, field, message }) => {
    const place = [row && `Row ${row}`, field].filter(Boolean).join(", ");
    return el("li", Boolean(place) && el("strong", `${place}: `), message);
  };
  return el("div.problem", { role: "alert" }, error.errors?.length ? el("ul", error.errors.map(line)) : error.message);
}

/** A plain link could not carry the key. */
export function save(blob, fileName) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
