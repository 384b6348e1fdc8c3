import type { FieldValue } from "../digest/data-fields.ts";
import { type Field, fieldOf } from "../fields.ts";
import { asNumber, compareNumbers, compareValues, roughly } from "../order.ts";
import type { Selection } from "../tables/selection.ts";
import { textPattern } from "./text.ts";

export interface Condition {
  readonly field: string;
  test(selection: Selection, row: number): boolean;
}

type Test = (value: FieldValue) => boolean;

const SYNTAX = /^([^=!<>~]+)(==?|!=|<=?|>=?|!?~)(?![=<>])(.+)$/s;

const ORDERS: Readonly<Record<string, (difference: number) => boolean>> = {
  "<": (difference) => difference < 0,
  "<=": (difference) => difference <= 0,
  ">": (difference) => difference > 0,
  ">=": (difference) => difference >= 0,
};

/**
 * Reads `FIELD OP VALUE`, and throws a `RangeError` if it cannot. An episode without the field meets only `=null`. A value
 * in quotes equals only the same text.
 */
export function parseCondition(text: string): Condition {
  const [name, operator, written] = (SYNTAX.exec(text) ?? []).slice(1).map((part) => part.trim());
  if (!name || !operator || !written) {
    throw new RangeError(
      `"${text}" is not a condition. Write FIELD OP VALUE in quotes, such as 'turns>20', with one of = != < <= > >= ~ !~.`,
    );
  }
  const field = fieldOf(name);
  const negated = operator.startsWith("!");
  if (written === "null" && /^[=!]/.test(operator)) {
    return { field: name, test: (selection, row) => field.values(selection, row).length > 0 === negated };
  }
  const quoted = /^(["'])(.*)\1$/s.exec(written)?.[2];
  if (quoted === undefined && /(\s(and|or)\s|&&|\|\||,)\s*[\w.]+\s*([=!]?=|[<>~])/i.test(written)) {
    throw new RangeError(`"${text}" holds several conditions. Give each by itself, or put the value in quotes.`);
  }
  const matches = testOf(operator, quoted ?? written, field.type ?? (quoted === undefined ? undefined : "text"), name);
  return {
    field: name,
    test(selection, row) {
      const values = field.values(selection, row);
      return values.length > 0 && values.some(matches) !== negated;
    },
  };
}

function testOf(operator: string, wanted: string, type: Field["type"], name: string): Test {
  if (operator.endsWith("~")) {
    const pattern = textPattern(wanted);
    return (value) => pattern.test(String(value));
  }
  const number = asNumber(wanted);
  const truth = /^(true|1)$/i.test(wanted) ? true : /^(false|0)$/i.test(wanted) ? false : undefined;
  if (type === "number" && number === undefined) throw new RangeError(`${name} is a number, and "${wanted}" is not.`);
  if (type === "boolean" && truth === undefined) throw new RangeError(`${name} is true or false, not "${wanted}".`);

  const inOrder = ORDERS[operator];
  if (type === "number") return (value) => (inOrder ?? isZero)(roughly(value as number, number as number));
  if (!inOrder && type === "text") return (value) => String(value) === wanted;
  if (!inOrder) return (value) => value === wanted || value === number || value === truth;
  if (number === undefined) return (value) => typeof value === "string" && inOrder(compareValues(value, wanted));
  return (value) => inOrder(compareNumbers(value, wanted));
}

const isZero = (difference: number) => difference === 0;
