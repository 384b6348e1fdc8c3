import { expect, test } from "vitest";
import { Tables } from "./columns.ts";

function tablesOf(values) {
  const tables = new Tables({ rows: { value: "number", name: "text" } });
  for (const value of values) {
    const row = tables.addRow("rows");
    tables.columns.rows.value[row] = value;
    tables.columns.rows.name[row] = tables.code(value === 0 ? null : String(value));
  }
  return tables;
}

test("a column of zeros replaces what was there before the tables were cleared", () => {
  const tables = tablesOf([1, 2]).clear();
  tables.append(tablesOf([0, 0]).data());
  expect(tables.data()).toEqual(tablesOf([0, 0]).data());
});
