// The chosen files, and what each one holds. Only a first, lone file is taken for anything unasked.

import { el, fill, given, options } from "./dom.js";

const WORKBOOK = /\.(xls[xmb]?|ods)$/i;
const roleNamed = (role) => given.roles.find((each) => each.role === role);

export class ChosenFiles {
  /** Each has a `file`, its `role`, whether it was `sent` and, for a workbook, perhaps a `sheet`. */
  #chosen = [];
  #list;
  #changed;

  /** `changed` is called whenever the files or their roles have. */
  constructor(list, changed) {
    this.#list = list;
    this.#changed = changed;
  }

  /** A file takes the place of the one of its name that was sent, unless it is `joining` those that are there. */
  add(files, joining) {
    const isFirst = files.length === 1 && !this.#chosen.length;
    // Files named for their years then stand latest first, as history must.
    for (const file of files.toSorted((a, b) => b.name.localeCompare(a.name, "en", { numeric: true }))) {
      if (this.#chosen.some((each) => !each.sent && sameFile(each.file, file))) continue;
      const namesakes = this.#chosen.filter((each) => each.file.name === file.name);
      const isNewCopy = namesakes.length && namesakes.every((each) => each.sent && each.file === namesakes[0].file);
      if (isNewCopy && !joining) for (const each of namesakes) Object.assign(each, { file, sent: false });
      else this.#chosen.push({ file, role: isFirst ? "players" : "" });
    }
    this.#show();
  }

  get season() {
    return this.#inUse().find(({ role }) => role === "players")?.file;
  }

  /** Pairs of a role and a file, this season's first. */
  parts() {
    const inUse = this.#inUse();
    if (!inUse.length) throw new Error("Choose a file first, or try the simulated league.");
    for (const entry of inUse) {
      const rival = inUse.find((other) => competes(entry, other));
      if (entry.role && !rival) continue;
      this.#list.querySelectorAll("select")[this.#chosen.indexOf(entry)].focus();
      if (!entry.role) throw new Error(`Say what “${entry.file.name}” holds, or take it out.`);
      const both = `“${entry.file.name}” and “${rival.file.name}”`;
      throw new Error(`Only one of ${both} can be “${roleNamed(entry.role).label}”. Change one, or take it out.`);
    }
    const { true: season, false: others = [] } = Object.groupBy(inUse, ({ role }) => role === "players");
    if (!season) throw new Error("Say which file holds this season.");
    return [...season, ...others].map(({ role, file }) => [role, file]);
  }

  /** The workbooks' sheets, as the option `sheet` takes them. */
  sheets() {
    return this.#inUse()
      .filter(({ sheet }) => sheet)
      .map((entry) => `${this.#label(entry)}:${entry.sheet}`);
  }

  /** A fault's `field`, such as history2.H, with the file's name in place of the server's label for it. */
  placeOf(field) {
    const [label, ...within] = field.split(".");
    const entry = this.#inUse().find((each) => [each.role, this.#label(each)].includes(label));
    return entry && label !== "players" ? [entry.file.name, ...within].join(", ") : field;
  }

  markSent() {
    this.#chosen = this.#inUse();
    for (const each of this.#chosen) each.sent = true;
    this.#show();
  }

  /** A new file stands in for a sent one of its role. Nothing is lost until it is sent, so a menu can be run through. */
  #successor(entry) {
    return entry.sent && this.#chosen.find((other) => !other.sent && competes(entry, other));
  }

  #inUse() {
    return this.#chosen.filter((entry) => !this.#successor(entry));
  }

  #label(entry) {
    const alike = this.#inUse().filter(({ role }) => role === entry.role);
    return alike.length > 1 ? `${entry.role}${alike.indexOf(entry) + 1}` : entry.role;
  }

  #swap(...places) {
    const [a, b] = places.map((entry) => this.#chosen.indexOf(entry));
    [this.#chosen[a], this.#chosen[b]] = [this.#chosen[b], this.#chosen[a]];
  }

  #show() {
    fill(
      this.#list,
      this.#chosen.map((entry, at) => this.#line(entry, at)),
    );
    this.#changed();
  }

  #then(act) {
    return (event) => {
      act(event);
      this.#show();
    };
  }

  #line(entry, at) {
    const { name } = entry.file;
    const onchange = this.#then(({ target }) => (entry.role = target.value));
    const roles = options([["", "What does it hold?"], ...given.roles.map(({ role, label }) => [role, label])]);
    const role = el("select", { "aria-label": `What ${name} holds`, "data-focus": `role ${at}`, onchange }, roles);
    role.value = entry.role;
    const successor = this.#successor(entry);
    const about = successor
      ? el("small", `“${successor.file.name}” takes its place.`)
      : [this.#whenPlayed(entry, at), WORKBOOK.test(name) && this.#sheetChoice(entry, at)];
    const remove = {
      type: "button",
      "aria-label": `Take out ${name}`,
      "data-focus": `remove ${at}`,
      onclick: this.#then(() => this.#chosen.splice(at, 1)),
    };
    return el(
      successor ? "li.replaced" : entry.role ? "li" : "li.unsaid",
      el("div", el("strong", name), about),
      role,
      el("button.remove", remove, "×"),
    );
  }

  #link(text, at, act) {
    return el("button.link", { type: "button", "data-focus": `${text} ${at}`, onclick: this.#then(act) }, text);
  }

  #whenPlayed(entry, at) {
    const history = this.#chosen.filter(({ role }) => role === "history");
    const ago = history.indexOf(entry) + 1;
    const later = ago > 1 && this.#link("Move up", at, () => this.#swap(entry, history[ago - 2]));
    return ago > 0 && el("small", `If it names no season: ${ago > 1 ? `${ago} seasons ago` : "last season"}. `, later);
  }

  #sheetChoice(entry, at) {
    const sheet = el("input", {
      value: entry.sheet,
      placeholder: "Sheet",
      "aria-label": `Sheet of ${entry.file.name}`,
      oninput: ({ target }) => (entry.sheet = target.value.trim()),
    });
    const again = () => this.#chosen.splice(at + 1, 0, { file: entry.file, role: "" });
    return el("small.workbook", sheet, this.#link("Use another sheet too", at, again));
  }
}

export const fileMark = ({ name, size, lastModified }) => JSON.stringify([name, size, lastModified]);
const sameFile = (a, b) => fileMark(a) === fileMark(b);
const competes = (a, b) => a !== b && a.role && a.role === b.role && !roleNamed(a.role).several;
