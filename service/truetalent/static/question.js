// A question that must be answered before going on.

import { el } from "./dom.js";

/** Resolves to the key of the chosen one of `answers`, or to "" for `refusal`, which is what a stray Enter gives. */
export function choose(title, about, answers, refusal) {
  const buttons = Object.entries(answers).map(([value, text], at) =>
    el(at ? "button" : "button.primary", { value }, text),
  );
  const actions = el("div.actions", buttons, el("button", { value: "", autofocus: "" }, refusal));
  const form = el("form", { method: "dialog" }, el("h2", { id: "question-title" }, title), el("p", about), actions);
  const dialog = el("dialog.question", { "aria-labelledby": "question-title" }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}
