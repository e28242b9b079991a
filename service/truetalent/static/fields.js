// The form's options, as plots/form.py describes them.
// The controls hold their values, and nothing clears one unasked; a folded group shows those set.

import { el, fill, given, options } from "./dom.js";
import { optionText } from "./labels.js";

const FOLDED_GROUPS = { file: "How to read the files", model: "The method", backtest: "For a backtest" };
const INPUTS = {
  switch: { type: "checkbox" },
  whole: { type: "number" },
  number: { type: "number", step: "any" },
  day: { type: "date" },
  names: { title: "With commas between, or “none”" },
};

const fieldsIn = (group) => given.fields.filter((field) => field.group === group);

/** Builds the folded groups in `within`. A fit's own options stand open, by its name. */
export function addOptions(form, within) {
  const naming = document.getElementById("naming");
  // The hint about names is about dates too, and so follows the date.
  for (const field of fieldsIn("fit")) {
    if (field.form === "day") naming.before(labelledControl(field));
    else naming.parentElement.append(labelledControl(field));
  }
  const about = el("p.hint.about");
  const groups = Object.entries(FOLDED_GROUPS).map(([key, title]) => {
    const inForce = el("span.chips");
    const controls = el("div.fields", fieldsIn(key).map(labelledControl), key === "model" && about);
    return { key, inForce, element: el("details", el("summary", title, inForce), controls) };
  });

  function show() {
    const method = given.methods.find(
      (each) => each.name === form.elements.method.value || (each.default && !form.elements.method.value),
    );
    about.textContent = method.summary;
    for (const { name, hint } of fieldsIn("model").filter(({ name }) => name !== "method")) {
      const control = form.elements[name];
      control.disabled = control.parentElement.hidden = !(name in method.options);
      control.placeholder = String(method.options[name] ?? hint ?? "");
    }
    for (const { key, inForce } of groups) fill(inForce, Object.entries(valuesOf(form, fieldsIn(key))).map(chip));
  }

  function chip([name, value]) {
    const control = form.elements[name];
    const text = optionText(name, control.selectedOptions?.[0].text ?? value);
    function onclick(event) {
      event.preventDefault();
      if (control.type === "checkbox") control.checked = control.defaultChecked;
      else control.value = "";
      show();
    }
    return el("button.chip.set", { type: "button", onclick, "aria-label": `Clear ${text}`, "data-focus": name }, text);
  }

  fill(
    within,
    groups.map(({ element }) => element),
  ).oninput = show;
  show();
}

function labelledControl({ name, label, description, form, usual, hint, min, max, menu }) {
  if (menu) return el("label", label, el("select", { name, title: description }, options(menu)));
  const shared = { name, title: description, ...INPUTS[form] };
  if (form === "switch") return el("label.check", el("input", { ...shared, checked: usual === true }), label);
  return el("label", label, el("input", { ...shared, min, max, placeholder: hint ?? usual, spellcheck: "false" }));
}

/** What is set for a `job`, "fit" or "backtest": the `model`'s options, and the `others`. */
export function optionsFor(form, job) {
  const taken = given.fields.filter(({ jobs }) => jobs.includes(job));
  const { model, others } = Object.groupBy(taken, ({ group }) => (group === "model" ? "model" : "others"));
  return { model: valuesOf(form, model), others: valuesOf(form, others) };
}

/** Those of the fields that are set, as a request takes them. */
function valuesOf(form, fields) {
  const usable = fields.filter(({ name }) => !form.elements[name].disabled);
  const entries = usable.map((field) => [field.name, valueOf(field, form.elements[field.name])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== ""));
}

function valueOf({ name, form }, { type, value, checked, defaultChecked }) {
  if (type === "checkbox") return checked === defaultChecked ? "" : checked;
  if (type === "number" && value) return Number(value);
  // An error's remedy reads columns=hits:H, and may be pasted whole.
  const typed = value.trim();
  const text = typed.startsWith(`${name}=`) ? typed.slice(name.length + 1) : typed;
  if (form !== "names" || !text) return text;
  return text
    .split(",")
    .map((term) => term.trim())
    .filter((term) => term && term !== "none");
}
