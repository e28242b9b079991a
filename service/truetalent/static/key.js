// The API key: asked for when the server wants one, and kept for this tab only.

import { given } from "./dom.js";

// Anything else can't travel in a header, so the server could never refuse it.
const SENDABLE = /^\P{C}{1,2000}$/u;
const dialog = document.getElementById("key");
const form = dialog.querySelector("form");
const hint = document.getElementById("key-hint");
const forget = document.getElementById("forget-key");
let asking;

function keptKey() {
  const key = sessionStorage.getItem("key") ?? "";
  return SENDABLE.test(key) ? key : null;
}

export async function currentKey() {
  return asking ?? keptKey() ?? (given.needsKey ? ask("It is kept until you close this tab.") : null);
}

/** Several requests may be refused for one key; the user is asked once. */
export async function replaceKey(refused) {
  if (asking || keptKey() !== refused) return asking;
  sessionStorage.removeItem("key");
  return ask(refused ? "That key was refused. Try another." : "It is kept until you close this tab.");
}

function ask(text) {
  hint.textContent = text;
  forget.hidden = true;
  dialog.showModal();
  return (asking = new Promise((resolve) => {
    dialog.onclose = () => {
      const key = form.elements.key.value.trim();
      form.reset();
      if (!SENDABLE.test(key)) {
        if (key)
          hint.textContent = "That can't be a key: it holds hidden characters, or is far too long. Copy it again.";
        // Nothing on the page works without one.
        return dialog.showModal();
      }
      sessionStorage.setItem("key", key);
      forget.hidden = false;
      asking = null;
      resolve(key);
    };
  }));
}

forget.hidden = !keptKey();
forget.onclick = () => {
  sessionStorage.clear();
  // So that nothing that the key showed stays on the screen.
  location.reload();
};
