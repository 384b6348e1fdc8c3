import type { FieldValue } from "../digest/data-fields.ts";
import type { EpisodeDigest } from "../digest/digest.ts";
import { asNumber, compareValues, type Field, fieldOf } from "../fields.ts";
import { textPattern } from "./text.ts";

export interface Condition {
  readonly field: string;
  test(episode: EpisodeDigest): boolean;
}

type Test = (value: FieldValue) => boolean;

const SYNTAX = /^([^=!<>~]+)(==?|!=|<=?|>=?|!?~)(?![=<>])(.+)$/s;

const ORDERS: Readonly<Record<string, (difference: number) => boolean>> = {
  "<": (difference) => difference < 0,
  "<=": (difference) => difference <= 0,
  ">": (difference) => difference > 0,
  ">=": (difference) => difference >= 0,
};

/** Reads `FIELD OP VALUE`, and throws a `RangeError` if it cannot. An episode without the field meets only `=null`. */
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
    return { field: name, test: (episode) => field.values(episode).length > 0 === negated };
  }
  const quoted = /^(["'])(.*)\1$/s.exec(written)?.[2];
  if (quoted === undefined && /(\s(and|or)\s|&&|\|\||,)\s*[\w.]+\s*([=!]?=|[<>~])/i.test(written)) {
    throw new RangeError(`"${text}" holds several conditions. Give each by itself, or put the value in quotes.`);
  }
  const matches = testOf(operator, quoted ?? written, field.type, name);
  return {
    field: name,
    test(episode) {
      const values = field.values(episode);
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
  if (!inOrder) return (value) => value === wanted || value === number || value === truth;
  if (number === undefined) return (value) => typeof value === "string" && inOrder(compareValues(value, wanted));
  return (value) => inOrder((asNumber(value) ?? Number.NaN) - number);
}
