import type { FieldValue } from "../digest/data-fields.ts";
import { isTextField } from "../digest/texts.ts";
import { type Field, fieldOf } from "../fields.ts";
import { asNumber, compareNumbers, compareValues, roughly } from "../order.ts";
import { compilePattern, loadEngine } from "./patterns.ts";
import { textPattern } from "./text.ts";

export interface Condition {
  readonly field: string;
  /** Whether an episode with these values of the field meets it. */
  isMetBy(values: readonly FieldValue[]): boolean;
  /** Where `~` or `=~` matches in a text, or -1. */
  readonly indexIn?: ((text: string) => number) | undefined;
  /** The source of its regular expression, if it has one. */
  readonly pattern?: string | undefined;
}

type Test = (value: FieldValue) => boolean;

const SYNTAX = /^([^=!<>~]+)(!?=?~|(?:==?|!=|<=?|>=?)(?![=<>]))(.+)$/s;

const ORDERS: Readonly<Record<string, (difference: number) => boolean>> = {
  "<": (difference) => difference < 0,
  "<=": (difference) => difference <= 0,
  ">": (difference) => difference > 0,
  ">=": (difference) => difference >= 0,
};

/**
 * Reads `FIELD OP VALUE`, and throws a `RangeError` if it cannot. An episode without the field meets only `=null`, but
 * one without texts of a role also meets every negation about them. A value in quotes equals only the same text.
 */
export function parseCondition(text: string): Condition {
  const [field, operator, written] = (SYNTAX.exec(text) ?? []).slice(1).map((part) => part.trim());
  if (!field || !operator || !written) {
    throw new RangeError(
      `"${text}" is not a condition. Write FIELD OP VALUE in quotes, such as 'turns>20', with one of = != < <= > >= ~ !~ =~ !=~.`,
    );
  }
  const { type } = fieldOf(field);
  const negated = operator.startsWith("!");
  if (written === "null" && /^[=!]=?$/.test(operator)) {
    return { field, isMetBy: (values) => values.length > 0 === negated };
  }
  const quoted = /^(["'])(.*)\1$/s.exec(written)?.[2];
  if (quoted === undefined && /(\s(and|or)\s|&&|\|\||,)\s*[\w.]+\s*([=!]?=|[<>~])/i.test(written)) {
    throw new RangeError(`"${text}" holds several conditions. Give each by itself, or put the value in quotes.`);
  }
  const wanted = quoted ?? written;
  const pattern = operator.endsWith("=~") ? wanted : undefined;
  const search =
    pattern !== undefined ? patternSearch(pattern) : operator.endsWith("~") ? plainSearch(wanted) : undefined;
  const matches: Test = search
    ? (value) => search.test(String(value))
    : comparison(operator, wanted, type ?? (quoted === undefined ? undefined : "text"), field);
  const ifAbsent = negated && isTextField(field);
  return {
    field,
    pattern,
    indexIn: negated ? undefined : search?.indexIn,
    isMetBy: (values) => (values.length > 0 ? values.some(matches) !== negated : ifAbsent),
  };
}

/** Readies a filter whose conditions use `=~`. Rejects with a `RangeError` if one cannot be read. */
export async function loadPatterns({ where = [] }: { readonly where?: readonly string[] | undefined }): Promise<void> {
  const patterns = where.flatMap((condition) => parseCondition(condition).pattern ?? []);
  if (patterns.length > 0) await loadEngine();
  for (const pattern of patterns) compilePattern(pattern);
}

function plainSearch(wanted: string) {
  const pattern = textPattern(wanted);
  return { test: (text: string) => pattern.test(text), indexIn: (text: string) => text.search(pattern) };
}

/** It is compiled at its first use, since conditions are read before the engine is loaded. */
function patternSearch(source: string) {
  let compiled: ReturnType<typeof compilePattern> | undefined;
  const pattern = () => (compiled ??= compilePattern(source));
  function indexIn(text: string): number {
    const matcher = pattern().matcher(text);
    return matcher.find() ? matcher.start() : -1;
  }
  return { test: (text: string) => pattern().test(text), indexIn };
}

function comparison(operator: string, wanted: string, type: Field["type"], name: string): Test {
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
