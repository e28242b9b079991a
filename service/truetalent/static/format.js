// Numbers and dates as baseball writes them.

export const NONE = "–";
// A half rounds up, even where binary fractions put it a hair below.
export const rounded = (value, places) => Math.round(value * 10 ** places + 1e-6);
const thousandths = (value) => rounded(value, 3);

export const average = (value) => (value == null ? NONE : (thousandths(value) / 1000).toFixed(3).replace(/^0/, ""));
export const rate = (value) => (value == null ? NONE : `${(thousandths(value) / 10).toFixed(1)}%`);
export const percent = (share) => (share == null ? NONE : `${Math.round(share * 100)}%`);
export const levelText = (level) => `${+(level * 100).toFixed(4)}%`;
export const decimals = (value, places) => (value == null ? NONE : value.toFixed(places));
export const count = (number, noun) => `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
export const sign = (number) => (number > 0 ? "+" : number < 0 ? "−" : "");
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
export const listed = (words) => new Intl.ListFormat("en").format(words);
export const dotted = (facts) => facts.filter(Boolean).join(" · ");

/** A chance is never shown as a certainty. */
export function chance(share) {
  if (share == null) return NONE;
  return share < 0.005 ? "<1%" : share >= 0.995 ? ">99%" : percent(share);
}

const written = (time, style) => new Date(time).toLocaleString("en-US", style).replaceAll(" ", "\u00a0");

export const moment = (time) => written(time, { dateStyle: "medium", timeStyle: "short" });
// A day such as 2026-06-30 is the same day in every time zone.
export const day = (date) => written(date, { dateStyle: "medium", timeZone: "UTC" });
export const shortDay = (date) => written(date, { month: "short", day: "numeric", timeZone: "UTC" });

/** An option's value. */
export function valueText(value) {
  if (Array.isArray(value)) return value.join(", ") || "none";
  if (value?.constructor === Object) return valueText(Object.entries(value).map((pair) => pair.join(":")));
  return typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
}
