import { episodeSchema } from "@episodekit/schema";
import { expect, test } from "vitest";
import { python } from "../python.ts";

/** These differ between releases, so we carry them as they are. */
const OPEN = ["traces[].agent.config", "traces[].agent.runtime"];

/** The JSON types that each path of a schema allows. An empty set allows any. */
function typesByPath(root, schema = root, path = "", found = new Map()) {
  const types = found.get(path) ?? new Set();
  found.set(path, types);
  const visit = (inner, at = path) => typesByPath(root, inner, at, found);

  for (const type of [schema.type ?? []].flat()) if (type !== "null") types.add(type);
  if (schema.$ref) visit(root.$defs[schema.$ref.split("/").at(-1)]);
  for (const option of schema.anyOf ?? schema.oneOf ?? []) visit(option);
  if (OPEN.includes(path)) return found;
  if (schema.items) visit(schema.items, `${path}[]`);
  if (Object.keys(schema.additionalProperties ?? {}).length > 0) visit(schema.additionalProperties, `${path}{}`);
  for (const [key, field] of Object.entries(schema.properties ?? {})) visit(field, path ? `${path}.${key}` : key);
  return found;
}

test("every field that verifiers writes is declared in our model, with its type", async () => {
  const theirs = typesByPath(JSON.parse(await python("parity/model_schema.py")));
  const ours = typesByPath(episodeSchema.toJSONSchema({ io: "input" }));
  const anyValue = [...ours].filter(([, types]) => types.size === 0).map(([path]) => path);

  const undeclared = [...theirs].flatMap(([path, types]) => {
    if (anyValue.some((prefix) => path === prefix || path.startsWith(`${prefix}[]`))) return [];
    if (!ours.has(path)) return [path];
    return [...types].filter((type) => !ours.get(path).has(type)).map((type) => `${path}: ${type}`);
  });

  expect([...theirs.keys()]).toContain("traces[].nodes[].message.tool_calls[].namespace");
  expect([...theirs.keys()]).toContain("traces[].num_total_tokens");
  // Tensors are no part of a record: the msgpack reader hands them out beside the episode.
  expect(undeclared).toEqual(["traces[].nodes[].routed_experts", "traces[].nodes[].sampling_mask"]);
});
