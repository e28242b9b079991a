// What the page calls the options of a request.

import { valueText } from "./format.js";

const OPTION_LABELS = {
  name: "Name",
  as_of: "Last day played",
  season: "Season",
  through_month: "Through month",
  through_date: "Through date",
  target_level: "Level to predict",
  columns: "Columns",
  sheet: "Sheet",
  repeated_rows: "Repeated rows of one name",
  encoding: "Encoding",
  keep_absent: "Also predict players who have no line this season",
  skip_bad_rows: "Leave out impossible lines",
  method: "Method",
  league: "League",
  covariates: "Covariates",
  min_at_bats: "Least at-bats to be fitted",
  solver: "Solver",
  scale: "Scale",
  by_group: "Pitchers fitted separately",
  stat: "Stat to score",
  baselines: "Projections to score beside it",
};

export const optionLabel = (name) => (Object.hasOwn(OPTION_LABELS, name) ? OPTION_LABELS[name] : name);
export const optionText = (name, value) =>
  value === true ? optionLabel(name) : `${optionLabel(name)}: ${valueText(value)}`;
