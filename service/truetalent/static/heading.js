// What stands above a fit or a backtest: its name, facts, actions, warnings and notes.

import { el, given } from "./dom.js";
import { count, day, dotted, moment } from "./format.js";
import { inFormWords, optionText } from "./labels.js";
import { sideOf } from "./sides.js";

export const jobTitle = (kind, job) => job.name ?? `Unnamed ${kind}`;
export const isUnfinished = (job) => job.status === "queued" || job.status === "running";
export const fileStem = (job) => (job.name ?? "truetalent").replace(/\.(csv|tsv|txt|json|xlsx?)$/i, "");

/** Its date and season, whatever was asked for that is not the default, `more` facts, and when it was run. */
function jobFacts(job, more) {
  const { method, ...options } = job.model ?? {};
  const usual = given.methods.find(({ name }) => name === method);
  const chosen = Object.entries(options).filter(
    ([name, value]) => value != null && String(value) !== String(usual?.options[name]),
  );
  const { season, through_date, side, ...read } = job.file_options ?? {};
  const dated = job.as_of ?? through_date;
  if (dated) delete read.through_month;
  return dotted([
    dated && `Through ${day(dated)}`,
    (job.season ?? season) && `${job.season ?? season} season`,
    method && !usual?.default && `${method} method`,
    ...[...chosen, ...Object.entries(read)].map(([name, value]) => optionText(name, value)),
    ...more,
    job.created_at && `run\u00a0${moment(job.created_at)}`,
  ]);
}

export function storedFacts(kind, job) {
  const side = sideOf(job);
  if (kind === "fit") return jobFacts(job, [count(job.submitted, side.player)]);
  const { stat = side.usualStat, models } = job.options;
  const methods = [...new Set(models?.map(({ method }) => method))];
  const scored = methods.length > 3 ? count(methods.length, "method") : methods.join(", ");
  return jobFacts(job, [side.stats[stat].label, scored, count(job.submitted, "line")]);
}

const messageList = (lines) =>
  el(
    "ul",
    lines.map((line) => el("li", inFormWords(line))),
  );

export function warningsOf(job) {
  const warnings = (job.warnings ?? []).map(({ message }) => message);
  return (
    warnings.length > 0 && el("section.warnings", el("h2", "Check before you rely on this"), messageList(warnings))
  );
}

export function heading(kind, job, facts, actions) {
  const notes = (job.notes ?? []).filter((note) => !job.warnings?.some(({ message }) => message === note));
  return [
    el(
      "header.heading",
      el("div", el("h1", { tabindex: -1 }, jobTitle(kind, job)), el("p.hint", jobFacts(job, facts))),
      el("div.actions", actions),
    ),
    warningsOf(job),
    notes.length > 0 &&
      el(
        "details.notes",
        el("summary", `${count(notes.length, "note")} on how this was read and fitted`),
        messageList(notes),
      ),
  ];
}
