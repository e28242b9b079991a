// A fit's predictions, kept as columns: naming, finding and ordering players by their rows.

import { dotted } from "./format.js";

// Letters that are not a plain one with an accent.
const RESPELLED = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** Search minds only letters and digits: not case, accents, stops, apostrophes or spaces. */
function folded(text) {
  const letters = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]|\p{Lm}/gu, "");
  return letters.replace(/[^ -~]/g, (letter) => RESPELLED[letter] ?? letter);
}

/** One player's fields. */
export function recordAt(columns, row) {
  const pick = ([field, column]) => [field, Array.isArray(column) ? column[row] : recordAt(column, row)];
  return Object.fromEntries(Object.entries(columns).map(pick));
}

export class Roster {
  #keys;
  #rowOf;
  #named;
  #means;

  /** `groups` has, for team and for position, the `menu` of them and what each player's text `means`. */
  constructor(side, columns, groups = {}) {
    this.side = side;
    this.load(columns);
    this.groups = groups;
    this.rows = columns.id.map((_, row) => row);
    this.stats = side.rates.filter(({ name }) => name in columns.stats);
    this.#rowOf = new Map(columns.id.map((id, row) => [id, row]));
    this.#named = Map.groupBy(this.rows, (row) => this.name(row));
    this.#means = Object.fromEntries(
      Object.entries(groups).map(([field, { means }]) => [field, new Map(Object.entries(means))]),
    );
  }

  /** The same players, under another question. */
  load(columns) {
    const nobodys = columns.id.map(() => null);
    this.columns = { team: nobodys, position: nobodys, age: nobodys, [this.side.hand]: nobodys, ...columns };
  }

  row(id) {
    return this.#rowOf.get(id);
  }

  has(field) {
    return this.columns[field].some((value) => value != null);
  }

  name(row) {
    return this.columns.name[row] || this.columns.id[row];
  }

  /** His name, and where others bear it, what tells him from them. */
  fullName(row) {
    const { team, id } = this.columns;
    const namesakes = this.#named.get(this.name(row));
    if (namesakes.length === 1) return this.name(row);
    const byTeam = team[row] && !namesakes.some((other) => other !== row && team[other] === team[row]);
    return `${this.name(row)} (${byTeam ? team[row] : id[row]})`;
  }

  /** Whether he is a pitcher among batters. */
  isPitcher(row) {
    return Boolean(this.columns.pitcher?.[row]) || this.columns.flags[row].includes("likely_pitcher");
  }

  /** The teams, or the positions, that he is listed under. */
  under(field, row) {
    return this.#means[field].get(this.columns[field][row])?.under ?? [];
  }

  position(row) {
    return this.#means.position?.get(this.columns.position[row])?.text ?? (this.isPitcher(row) ? "P" : null);
  }

  hand(row) {
    return this.columns[this.side.hand][row];
  }

  /** His at-bats, or innings, so far. */
  time(row) {
    const { field, per } = this.side.time;
    return this.columns[field][row] / per;
  }

  facts(row) {
    const { team, age } = this.columns;
    const hand = this.hand(row) && `${this.side.hand}\u00a0${this.hand(row)}`;
    return dotted([team[row], this.position(row), hand, age[row] && `age\u00a0${Math.floor(age[row])}`]);
  }

  /** Those of `rows` whose name or id holds every word of `text`, in any order. */
  matching(text, rows) {
    const words = text
      .split(/[\s,]+/)
      .map(folded)
      .filter(Boolean);
    if (!words.length) return rows;
    this.#keys ??= this.rows.map((row) => `${folded(this.name(row))} ${folded(this.columns.id[row])}`);
    return rows.filter((row) => words.every((word) => this.#keys[row].includes(word)));
  }

  /** `rows` in the order of `valueOf`, with those who have no value last. */
  sorted(rows, valueOf, descending) {
    const values = this.rows.map(valueOf);
    const known = rows.filter((row) => values[row] != null);
    const compare = typeof values[known[0]] === "string" ? byName : (a, b) => a - b;
    known.sort((a, b) => (descending ? -1 : 1) * compare(values[a], values[b]));
    return known.concat(rows.filter((row) => values[row] == null));
  }
}
