import { isDeepStrictEqual } from "node:util";
import { classify } from "./bump.mjs";

const ANNOTATIONS = ["$schema", "$id", "$defs", "title", "description", "examples"];

/** A node of a JSON Schema with its reference followed, and without what only describes it. */
function rulesOf({ $ref, ...node }, document) {
  const whole = { ...($ref && document.$defs[$ref.replace("#/$defs/", "")]), ...node };
  return Object.fromEntries(Object.entries(whole).filter(([keyword]) => !ANNOTATIONS.includes(keyword)));
}

/**
 * Compares two JSON Schemas. The one additive change is a new optional field with no default. Even a wider
 * type is a break, since programs that read episodes rely on the narrower one.
 */
export function schemaChange(released, working) {
  const breaks = [];
  const additions = [];

  function compare(oldNode, newNode, path) {
    const [before, after] = [rulesOf(oldNode, released), rulesOf(newNode, working)];
    for (const keyword of new Set([...Object.keys(before), ...Object.keys(after)])) {
      const [was, is] = [before[keyword], after[keyword]];
      if (keyword === "properties") compareFields(was ?? {}, is ?? {}, path);
      else if (["items", "additionalProperties"].includes(keyword) && was && is) compare(was, is, `${path}[]`);
      else if (keyword === "anyOf" && was?.length === is?.length) {
        for (const [index, option] of was.entries()) compare(option, is[index], path);
      } else if (!isDeepStrictEqual(...[was, is].map((value) => (keyword === "required" ? new Set(value) : value)))) {
        breaks.push(`${path}: ${keyword} was ${JSON.stringify(was)}, and is ${JSON.stringify(is)}`);
      }
    }
  }

  function compareFields(before, after, path) {
    for (const name of new Set([...Object.keys(before), ...Object.keys(after)])) {
      const field = `${path}.${name}`;
      if (!Object.hasOwn(after, name)) breaks.push(`${field} was removed`);
      else if (Object.hasOwn(before, name)) compare(before[name], after[name], field);
      else if ("default" in after[name]) breaks.push(`${field} is new and has a default`);
      else additions.push(`${field} is new`);
    }
  }

  compare(released, working, "episode");
  return classify(breaks, additions);
}

/** A record that has every field of a schema, so that no change can go unnoticed. */
export function fullRecord(document, node = document) {
  const { anyOf, type, properties, items, additionalProperties } = rulesOf(node, document);
  const of = (inner) => fullRecord(document, inner);
  if (anyOf) return of(anyOf.findLast((option) => option.type !== "null"));
  if (properties) return Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, of(field)]));
  if (additionalProperties) return { key: of(additionalProperties) };
  if (items) {
    const item = of(items);
    // A list of nodes needs a root for the parent to name.
    return item.parent === undefined ? [item] : [{ ...item, parent: null }, item];
  }
  return { integer: 0, number: 0.5, boolean: true }[[type].flat()[0]] ?? "text";
}
