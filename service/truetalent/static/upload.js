// The form: files and options go in, and a fit or a backtest opens.

import { el, fill, given, problem, progress } from "./dom.js";
import { sendExample } from "./example.js";
import { addOptions, optionsFor } from "./fields.js";
import { ChosenFiles } from "./files.js";
import { optionLabel } from "./labels.js";
import { submit } from "./submit.js";

const form = document.getElementById("upload");
const status = document.getElementById("upload-status");
const files = new ChosenFiles(document.getElementById("files"), keepDatesWithTheirFile);
// The options that are true of one file only.
const DATING = ["as_of", "games_left"];
// The last fit's `file` for this season, its `options`, and whether the form has `cleared` its dates.
let fitted;
// The job on its way to the server: `what` it is, whether the user has `movedOn` to other files, and its `stop`.
let sending;

export function setUpForm() {
  addOptions(form, document.getElementById("options"));
  onPick("file", (picked) => files.add(picked));
  onPick("more-files", (picked) => files.add(picked, true));
  acceptDrops();
  form.onsubmit = (event) => {
    event.preventDefault();
    sendForm(event.submitter.value).catch(refuse);
  };
  for (const button of form.querySelectorAll(".examples button")) {
    const example = given.examples[button.value];
    button.onclick = () =>
      run(example.kind, "the simulated league", (signal) => sendExample(example, signal)).catch(refuse);
  }
}

/** A date that was fitted with one file is not carried over to another. It comes back if that file does. */
function keepDatesWithTheirFile() {
  const isAnother = files.season !== fitted?.file;
  if (!fitted || isAnother === fitted.cleared) return;
  fitted.cleared = isAnother;
  for (const name of DATING) {
    const [control, value] = [form.elements[name], String(fitted.options[name] ?? "")];
    if (control.value === (isAnother ? value : "")) control.value = isAnother ? "" : value;
  }
}

/** Ready the form to fit `job` again, with these pairs as one man each. */
export function fitAgainWith(job, pairs) {
  const { same, as_of } = form.elements;
  same.value = [job.file_options.same, ...pairs].filter(Boolean).join(",");
  form.elements.namedItem("name").value = job.name ?? "";
  as_of.value = job.as_of ?? "";
  same.dispatchEvent(new Event("input", { bubbles: true }));
  const hasItsFiles = fitted?.id === job.id && !fitted.cleared;
  // The date is now this job's, and must not go when another fit's file does.
  if (!hasItsFiles) fitted = undefined;
  const next = hasItsFiles ? "Press Predict" : "Choose its files again, and press Predict";
  fill(status, el("p", `The pairs are now under “${optionLabel("same")}”. ${next}.`));
  location.hash = "#/";
}

function take(picked, add) {
  if (!picked.length) return;
  add([...picked]);
  if (sending) sending.movedOn = true;
  else fill(status);
}

function onPick(id, add) {
  const picker = document.getElementById(id);
  picker.onchange = () => {
    take(picker.files, add);
    // So that choosing it again, once mended, is heard.
    picker.value = "";
  };
}

function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  // Anywhere in the window, or a near miss would make the browser leave the page for the file.
  document.ondragover = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.add("dragging");
  };
  document.ondragleave = () => form.classList.remove("dragging");
  document.ondrop = (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.remove("dragging");
    const more = event.target.closest?.(".more-files");
    take(event.dataTransfer.files, (picked) => files.add(picked, Boolean(more)));
    if (form.closest("[hidden]")) location.hash = "#/";
  };
}

async function sendForm(kind) {
  // The browser's own message can't be shown on a control that is folded away.
  const invalid = form.querySelector("input:invalid");
  if (invalid) throw { errors: [{ field: invalid.name, option: invalid.name, message: invalid.validationMessage }] };
  const { model, others } = optionsFor(form, kind);
  const name = form.elements.namedItem("name").value.trim() || undefined;
  const options = { name, ...others, ...(kind === "fit" ? model : { models: backtestModels(model, others.stat) }) };
  const parts = files.parts();
  const [[, file]] = parts;
  options.sheet = [options.sheet, ...files.sheets()].filter(Boolean).join(",");
  await run(kind, `“${file.name}”`, async (signal) => {
    files.markSent();
    const job = await submit({ kind, parts, options }, signal);
    if (job && kind === "fit") fitted = { id: job.id, file, options, cleared: false };
    keepDatesWithTheirFile();
    return job;
  });
}

/** A chosen model is scored beside the default and the stat's usual yardstick; with none chosen, the server picks. */
function backtestModels(model, stat) {
  if (!Object.keys(model).length) return undefined;
  // Only the papers' methods show that the file is of batting averages, which is all that naive serves.
  const yardstick = stat || [undefined, "marcel"].includes(model.method) ? "marcel" : "naive";
  return [model, {}, ...(model.method === yardstick ? [] : [{ method: yardstick }])];
}

function showSending(text) {
  const { stop } = sending;
  const cancel = el("button", { type: "button", "data-focus": "cancel", onclick: () => stop.abort() }, "Cancel");
  fill(status, el("div.actions", progress(text), cancel));
}

/** `start` sends a job, unless the signal that it is given stops it, and resolves to the job. */
async function run(kind, what, start) {
  if (sending) return showSending(`Still busy with ${sending.what}. Press again when it is done.`);
  const mine = (sending = { what, movedOn: false, stop: new AbortController() });
  showSending(`Reading ${what}…`);
  let job;
  try {
    job = await start(mine.stop.signal);
  } catch (error) {
    if (!mine.stop.signal.aborted) throw error;
    return fill(status, el("p", "Cancelled. If it had all arrived, it will be among the stored."));
  } finally {
    sending = null;
  }
  fill(status);
  if (!job) return;
  const href = `#/${kind}s/${job.id}`;
  if (mine.movedOn || form.closest("[hidden]"))
    fill(status, el("p", `The ${kind} of ${what} is stored. `, el("a", { href }, "Open it")));
  else location.hash = href;
}

/** The form has one method, where a backtest's request has a list of them. */
function asTheFormHasIt(fault) {
  const [list, , option = "method"] = fault.field?.split(".") ?? [];
  return list === "models" ? { ...fault, field: option, option } : fault;
}

/** Show the error, and bring forward the option that settles it. */
function refuse(error) {
  const place = ({ field, option }) => field && (field === option ? optionLabel(field) : files.placeOf(field));
  const errors = error.errors?.map(asTheFormHasIt).map((each) => ({ ...each, field: place(each) }));
  const remedy = errors
    ?.map(({ option }) => option && form.elements.namedItem(option))
    .find((control) => control && !control.disabled);
  const shown = problem({ message: error.message, errors });
  fill(status, shown);
  if (remedy) {
    if (!errors.some(({ field }) => field === optionLabel(remedy.name)))
      shown.append(el("p", `“${optionLabel(remedy.name)}”, above, can settle this.`));
    remedy.closest("details")?.setAttribute("open", "");
    remedy.focus();
  }
  status.scrollIntoView({ block: "nearest" });
}
