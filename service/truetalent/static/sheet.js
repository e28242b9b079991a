// A dialog over the board. The address says whether it is open, so Back closes it.

import { leave } from "./address.js";
import { el } from "./dom.js";
import { jobTitle, storedFacts, warningsOf } from "./heading.js";

/** `closing` is the change of address that closes it. `content` is called with a function that does so. */
export function openSheet(job, classes, closing, content) {
  let leaving, pressed, meant;

  function close(changes) {
    if (!leaving) leave({ ...closing, ...changes });
    leaving = true;
  }

  // The tap that opened it ends in a click here, with no press before it; a double click, in a second click.
  function screenClick(event) {
    meant ||= event.detail === 0 || (pressed && event.detail === 1);
    if (!meant) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target === dialog && pressed === dialog) close();
  }

  const dialog = el(
    `dialog.sheet${classes}`,
    {
      "aria-labelledby": "sheet-title",
      onpointerdown: (event) => (pressed = event.target),
      oncancel(event) {
        event.preventDefault();
        close();
      },
      // A browser may close it whatever `oncancel` says.
      onclose: () => close(),
    },
    el("p.connection", { role: "status" }),
    el("div.sheet-body", content(close)),
  );
  // On paper the sheet stands alone, so it takes the fit's title and warnings with it.
  dialog.prepend(el("div.printed", el("p", `${jobTitle("fit", job)} · ${storedFacts("fit", job)}`), warningsOf(job)));
  dialog.addEventListener("click", screenClick, { capture: true });
  document.getElementById("result").append(dialog);
  dialog.showModal();
  const { title } = document;
  document.title = `${dialog.querySelector("#sheet-title").textContent} · ${title}`;
  return function remove() {
    leaving = true;
    document.title = title;
    dialog.close();
    dialog.remove();
  };
}

export function sheetHead(title, facts, close) {
  return el(
    "header.sheet-head",
    el("div", el("h2", { id: "sheet-title", tabindex: -1, autofocus: "" }, title), el("p.hint", facts)),
    el("div.actions", el("button", { onclick: () => close() }, "Close")),
  );
}
