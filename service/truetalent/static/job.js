// A stored fit or backtest: waiting for it, showing it, and what can be done with it.

import { pause, read, request } from "./api.js";
import { backtestView } from "./backtest.js";
import { showBoard } from "./board.js";
import { el, fill, onChange, problem, progress, save } from "./dom.js";
import { fileStem, heading, isUnfinished, jobTitle } from "./heading.js";
import { choose } from "./question.js";
import { servedFit } from "./served.js";
import { fitAgainWith } from "./upload.js";

const POLL_MILLISECONDS = 500;

/** `left` is aborted when the user goes elsewhere, which ends every call. */
export async function showJob(within, kind, reference, left) {
  let job = await read(`${kind}s/${reference}`, left);
  document.title = `${jobTitle(kind, job)} · truetalent`;
  const say = onChange((text) =>
    fill(within, heading(kind, job, [], deleteButton(kind, job, "Cancel")), progress(text)),
  );
  while (isUnfinished(job)) {
    say(await standing(kind, job, left));
    await pause(POLL_MILLISECONDS);
    job = await read(`${kind}s/${job.id}`, left);
  }
  const download = (text, path, ending, headers) =>
    action(text, async () => save(await read(path, left, { as: "blob", headers }), `${fileStem(job)}-${ending}`));
  const report = download(
    "Download report",
    `reports/${kind}s/${job.id}`,
    `${kind === "fit" ? "predictions" : kind}.html`,
  );
  if (job.status === "failed") {
    fill(within, heading(kind, job, [], deleteButton(kind, job)), problem(new Error(`It failed. ${job.error}`)));
  } else if (kind === "fit") {
    const source = await servedFit(job, left);
    showBoard(
      within,
      { ...source, settle: (pairs) => fitAgainWith(job, pairs) },
      [report, deleteButton(kind, job)],
      left,
    );
    if (source.latest)
      within
        .querySelector(".heading")
        .after(el("p", "The name now points to ", el("a", { href: `#/fits/${source.latest.id}` }, "another fit"), "."));
  } else {
    const csv = download("Download CSV", `backtests/${job.id}`, "backtest.csv", { Accept: "text/csv" });
    fill(
      within,
      backtestView({ job, plots: await read(`plots/backtests/${job.id}`, left) }, [
        csv,
        report,
        deleteButton(kind, job),
      ]),
    );
  }
  within.querySelector("h1").focus({ preventScroll: true });
}

async function standing(kind, job, left) {
  if (job.status === "running") return kind === "fit" ? "Fitting…" : "Fitting and scoring each method…";
  const { workers } = await read("health/ready", left);
  return workers
    ? "Waiting for its turn…"
    : "Waiting for a worker. None is running: start one with “truetalent worker”.";
}

function deleteButton(kind, job, text = "Delete") {
  return action(text, async () => {
    const about = "It goes for everyone, with its players. This can't be undone.";
    if (!(await choose(`Delete “${jobTitle(kind, job)}”?`, about, { delete: "Delete it" }, "Keep it"))) return;
    await request(`${kind}s/${job.id}`, { method: "DELETE", as: "blob" });
    location.replace("#/");
  });
}

function action(text, act) {
  async function onclick() {
    if (button.ariaDisabled) return;
    button.ariaDisabled = true;
    document.querySelector(".heading + .problem")?.remove();
    await act().catch((error) => button.closest(".heading").after(problem(error)));
    button.ariaDisabled = null;
  }
  const button = el("button", { onclick }, text);
  return button;
}
