// What the page calls the options of a request.

import { given } from "./dom.js";
import { valueText } from "./format.js";

const OPTION_LABELS = new Map([["name", "Name"], ...given.fields.map(({ name, label }) => [name, label])]);

export const optionLabel = (name) => OPTION_LABELS.get(name) ?? name;
export const optionText = (name, value) =>
  value === true ? optionLabel(name) : `${optionLabel(name)}: ${valueText(value)}`;
