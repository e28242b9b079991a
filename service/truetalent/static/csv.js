// The table as a spreadsheet's file, by the rules of the server's own CSV.

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  // A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
  const text = /^([\t\r\n]|\s*[=+\-@])/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function tableCsv(columns, rows) {
  const fields = Object.assign({}, ...columns.map((column) => column.fields));
  const lines = [Object.keys(fields), ...rows.map((row) => Object.values(fields).map((value) => value(row)))];
  // Without the byte-order mark Excel garbles accents.
  return new Blob(["\ufeff", ...lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`)], { type: "text/csv" });
}
