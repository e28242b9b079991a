// The form's options. The controls hold their values, and nothing clears one unasked; a folded group shows those set.

import { el, fill, given, options } from "./dom.js";
import { optionLabel, optionText } from "./labels.js";

const FROM_THE_FILE = ["", "Tell from the file"];
const GROUPS = [
  {
    key: "file",
    title: "How to read the files",
    fields: {
      season: { type: "number", min: 0, max: 9999, placeholder: "Latest; each in a backtest" },
      target_level: { placeholder: "MLB, or the only one there" },
      through_month: { type: "number", min: 1, max: 12, placeholder: "All; 6 in a backtest" },
      through_date: { type: "date" },
      columns: { placeholder: "hits:MarApr_H,at_bats:MarApr_AB" },
      sheet: { placeholder: "Its name or number" },
      repeated_rows: [
        FROM_THE_FILE,
        ["add", "Are one man's: add them"],
        ["separate", "Are separate men"],
        ["last", "Replace each other: take the last"],
      ],
      encoding: [FROM_THE_FILE, ...given.encodings.map((name) => [name])],
      keep_absent: { type: "checkbox" },
      skip_bad_rows: { type: "checkbox" },
    },
  },
  {
    key: "model",
    title: "The method",
    fields: {
      method: given.methods
        .toSorted((a, b) => b.default - a.default)
        .map((each) => (each.default ? ["", `${each.name} (default)`] : [each.name])),
      league: [
        ["", "Tell from the players"],
        ["mlb", "Major leaguers, however picked"],
        ["own", "A league of its own"],
      ],
      covariates: { title: "With commas between, or “none”" },
      min_at_bats: { type: "number", min: 1 },
      solver: [["", "smooth"], ["exact"]],
      scale: [["", "arcsine"], ["average"]],
      by_group: { type: "checkbox" },
    },
  },
  {
    key: "backtest",
    title: "For a backtest",
    fields: {
      stat: given.stats.map(({ name, label }) => [name === "avg" ? "" : name, label]),
      baselines: { placeholder: "Their columns: steamer,zips" },
    },
  },
];

/** Builds the groups in `within`, which is part of `form`. */
export function addOptions(form, within) {
  const about = el("p.hint.about");
  const groups = GROUPS.map(({ key, title, fields }) => {
    const inForce = el("span.chips");
    const controls = el("div.fields", Object.entries(fields).map(field), key === "model" && about);
    return { key, inForce, element: el("details", el("summary", title, inForce), controls) };
  });

  function show() {
    const method = given.methods.find(
      (each) => each.name === form.elements.method.value || (each.default && !form.elements.method.value),
    );
    about.textContent = method.summary;
    for (const name of namesIn("model").filter((name) => name !== "method")) {
      const control = form.elements[name];
      control.disabled = control.parentElement.hidden = !(name in method.options);
      control.placeholder = String(method.options[name] ?? "");
    }
    for (const { key, inForce } of groups) fill(inForce, Object.entries(optionsIn(form, key)).map(chip));
  }

  function chip([name, value]) {
    const control = form.elements[name];
    const text = optionText(name, control.selectedOptions?.[0].text ?? value);
    function onclick(event) {
      event.preventDefault();
      if (control.type === "checkbox") control.checked = false;
      else control.value = "";
      show();
    }
    return el("button.chip.set", { type: "button", onclick, "aria-label": `Clear ${text}` }, text);
  }

  fill(
    within,
    groups.map(({ element }) => element),
  ).oninput = show;
  show();
}

function field([name, shape]) {
  if (Array.isArray(shape)) return el("label", optionLabel(name), el("select", { name }, options(shape)));
  const input = el("input", { name, spellcheck: "false", ...shape });
  return shape.type === "checkbox"
    ? el("label.check", input, optionLabel(name))
    : el("label", optionLabel(name), input);
}

const namesIn = (group) => Object.keys(GROUPS.find(({ key }) => key === group).fields);

/** The options that are set in one group, as a request takes them. */
export function optionsIn(form, group) {
  const controls = namesIn(group).map((name) => form.elements[name]);
  const entries = controls.filter((control) => !control.disabled).map((control) => [control.name, valueOf(control)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== ""));
}

function valueOf({ name, type, value, checked }) {
  if (type === "checkbox") return checked || "";
  if (type === "number" && value) return Number(value);
  // An error's remedy reads columns=hits:H, and may be pasted whole.
  const typed = value.trim();
  const text = typed.startsWith(`${name}=`) ? typed.slice(name.length + 1) : typed;
  if (name !== "covariates" || !text) return text;
  return text
    .split(",")
    .map((term) => term.trim())
    .filter((term) => term && term !== "none");
}
