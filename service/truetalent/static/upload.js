// The form: files and options go in, and a fit or a backtest opens.

import { el, fill, problem, progress } from "./dom.js";
import { example } from "./example.js";
import { addOptions, optionsFor } from "./fields.js";
import { ChosenFiles } from "./files.js";
import { optionLabel } from "./labels.js";
import { submit } from "./submit.js";

const form = document.getElementById("upload");
const status = document.getElementById("upload-status");
const files = new ChosenFiles(document.getElementById("files"));
// The job on its way to the server: `what` it is, and whether the user has `movedOn` to other files.
let sending;

export function setUpForm() {
  addOptions(form, document.getElementById("options"));
  onPick("file", (picked) => files.add(picked));
  onPick("more-files", (picked) => files.addMore(picked));
  acceptDrops();
  form.onsubmit = (event) => {
    event.preventDefault();
    sendForm(event.submitter.value).catch(refuse);
  };
  for (const button of form.querySelectorAll(".examples button")) {
    button.onclick = () => run(button.value, "the simulated league", () => example(button.value)).catch(refuse);
  }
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
    take(event.dataTransfer.files, (picked) => (more ? files.addMore(picked) : files.add(picked)));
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
  await run(kind, `“${parts[0][1].name}”`, () => {
    files.markSent();
    return submit({ kind, parts, options });
  });
}

/** A chosen model is scored beside the default and the stat's usual yardstick; with none chosen, the server picks. */
function backtestModels(model, stat) {
  if (!Object.keys(model).length) return undefined;
  const yardstick = stat ? "marcel" : "naive";
  return [model, {}, ...(model.method === yardstick ? [] : [{ method: yardstick }])];
}

/** `start` sends a job, and resolves to it. */
async function run(kind, what, start) {
  if (sending) return fill(status, progress(`Still busy with ${sending.what}. Press again when it is done.`));
  const mine = (sending = { what, movedOn: false });
  fill(status, progress(`Reading ${what}…`));
  const job = await start().finally(() => (sending = null));
  fill(status);
  if (!job) return;
  const href = `#/${kind}s/${job.id}`;
  if (mine.movedOn || form.closest("[hidden]"))
    fill(status, el("p", `The ${kind} of ${what} is stored. `, el("a", { href }, "Open it")));
  else location.hash = href;
}

/** Show the error, and bring forward the option that settles it. */
function refuse(error) {
  const place = ({ field, option }) => field && (field === option ? optionLabel(field) : files.placeOf(field));
  const errors = error.errors?.map((each) => ({ ...each, field: place(each) }));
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
