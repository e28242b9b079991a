// The chosen files, and what each one holds. Only a lone file is taken for anything unasked.

import { el, fill, given, options } from "./dom.js";

export class ChosenFiles {
  /** Each has a `file` and its `role`. */
  #chosen = [];
  #list;

  constructor(list) {
    this.#list = list;
  }

  /** A file takes the place of one of its name, and a lone file that of a season that has been sent already. */
  add(files) {
    const sent = files.length === 1 && this.#chosen.find((each) => each.role === "players" && each.sent);
    // Files named for their years then stand latest first, as history must.
    for (const file of files.toSorted((a, b) => b.name.localeCompare(a.name, "en", { numeric: true }))) {
      const replaced =
        this.#chosen.find((each) => each.file.name === file.name && (each.sent || sameFile(each.file, file))) ?? sent;
      if (replaced) Object.assign(replaced, { file, sent: false });
      else this.#chosen.push({ file, role: files.length === 1 && !this.#chosen.length ? "players" : "" });
    }
    this.#show();
  }

  /** Files that join the season that is there. */
  addMore(files) {
    for (const each of this.#chosen) each.sent = false;
    this.add(files);
  }

  /** Pairs of a role and a file, this season's first. */
  parts() {
    if (!this.#chosen.length) throw new Error("Choose a file first, or try the simulated league.");
    const unsaid = this.#chosen.findIndex(({ role }) => !role);
    if (unsaid >= 0) {
      this.#list.querySelectorAll("select")[unsaid].focus();
      throw new Error(`Say what “${this.#chosen[unsaid].file.name}” holds, or take it out.`);
    }
    const { true: season, false: others = [] } = Object.groupBy(this.#chosen, ({ role }) => role === "players");
    if (!season) throw new Error("Say which file holds this season.");
    return [...season, ...others].map(({ role, file }) => [role, file]);
  }

  /** A fault's `field`, such as history2.H, with the file's name in place of the server's label for it. */
  placeOf(field) {
    const [label, ...within] = field.split(".");
    const history = this.#chosen.filter(({ role }) => role === "history");
    const entry = this.#chosen.find((each) => [each.role, `history${history.indexOf(each) + 1}`].includes(label));
    return entry && label !== "players" ? [entry.file.name, ...within].join(", ") : field;
  }

  markSent() {
    for (const each of this.#chosen) each.sent = true;
  }

  #setRole(entry, role) {
    const several = given.roles.find((each) => each.role === role)?.several;
    for (const other of this.#chosen) if (other.role === role && !several) other.role = "";
    entry.role = role;
  }

  #swap(...places) {
    const [a, b] = places.map((entry) => this.#chosen.indexOf(entry));
    [this.#chosen[a], this.#chosen[b]] = [this.#chosen[b], this.#chosen[a]];
  }

  #show() {
    const history = this.#chosen.filter(({ role }) => role === "history");
    const then = (act) => (event) => {
      act(event);
      this.#show();
    };
    const line = (entry, at) => {
      const { name } = entry.file;
      const ago = history.indexOf(entry) + 1;
      const onchange = then(({ target }) => this.#setRole(entry, target.value));
      const roles = options([["", "What does it hold?"], ...given.roles.map(({ role, label }) => [role, label])]);
      const role = el("select", { "aria-label": `What ${name} holds`, "data-focus": `role ${at}`, onchange }, roles);
      role.value = entry.role;
      const later =
        ago > 1 &&
        el("button.link", { type: "button", onclick: then(() => this.#swap(entry, history[ago - 2])) }, "Move up");
      const when =
        ago > 0 && el("small", `If it names no season: ${ago > 1 ? `${ago} seasons ago` : "last season"}. `, later);
      const remove = {
        type: "button",
        "aria-label": `Take out ${name}`,
        onclick: then(() => this.#chosen.splice(at, 1)),
      };
      return el(
        entry.role ? "li" : "li.unsaid",
        el("div", el("strong", name), when),
        role,
        el("button.remove", remove, "×"),
      );
    };
    fill(this.#list, this.#chosen.map(line));
  }
}

export const fileMark = ({ name, size, lastModified }) => JSON.stringify([name, size, lastModified]);
const sameFile = (a, b) => fileMark(a) === fileMark(b);
