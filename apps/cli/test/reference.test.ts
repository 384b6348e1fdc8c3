// The reference pages say what the code does. `npm run docs` writes their generated parts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { FIELDS, TEXT_FIELDS } from "@episodekit/aggregates/tables";
import { episodekit, fixture, root, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { builtinSinks } from "../src/sinks.ts";
import { describeCommands } from "./reference/commands.ts";
import { code, docComments, expectGenerated, table } from "./reference/markdown.ts";

test("docs/reference/commands.md lists every command and flag", () =>
  expectGenerated("commands.md", describeCommands()));

test("docs/reference/fields.md lists every field", async () => {
  const describe = docComments("packages/aggregates/src/fields.ts", "packages/aggregates/src/digest/texts.ts");
  const fields = Object.entries(FIELDS).map(([name, { type }]) => [code(name), type, describe(name)]);
  const texts = TEXT_FIELDS.map((name) => [code(name), describe(name)]);
  await expectGenerated("fields.md", {
    fields: table(["Field", "Type", "For an episode"], fields),
    texts: table(["Field", "For an episode"], texts),
  });
});

const SPANS = "packages/samples/src/spans/projector.ts";
/** The files whose doc comments describe each sink's options. */
const SINK_OPTIONS = {
  console: ["packages/sink-console/src/console-sink.ts"],
  file: ["packages/sink-file/src/file-sink.ts"],
  mlflow: [SPANS, "packages/sink-mlflow/src/options.ts"],
  otlp: [SPANS, "packages/sink-otlp/src/options.ts"],
  platform: ["packages/sink-platform/src/config/options.ts"],
  s3: ["packages/sink-s3/src/options.ts"],
};
const TYPES = { string: "text", integer: "whole number", array: "list", boolean: "boolean" };

function typeOf(schema) {
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(", or ");
  const choices = schema.enum ?? ("const" in schema && [schema.const]);
  return choices ? choices.map(code).join(", ") : (TYPES[schema.type] ?? schema.type);
}

test("docs/reference/sink-options.md lists every option", async () => {
  // The options of `wandb` are those of a Python class, and `*` stands for a user's program.
  const { wandb: _wandb, "*": _program, ...sinks } = builtinSinks();
  const parts = {};
  for (const [name, load] of Object.entries(sinks)) {
    const loaded = await load();
    const { properties, required = [] } = (loaded.default ?? loaded).options.toJSONSchema({ io: "input" });
    const describe = docComments(...SINK_OPTIONS[name]);
    const rows = Object.entries(properties).map(([option, schema]) => {
      const given = ["number", "boolean", "string"].includes(typeof schema.default) && schema.default !== "";
      const fallback = required.includes(option) ? "required" : given ? code(schema.default) : "";
      return [code(option), typeOf(schema), fallback, describe(option)];
    });
    parts[name] = table(["Option", "Takes", "Default", "Meaning"], rows);
  }
  await expectGenerated("sink-options.md", parts);
});

test("docs/reference/json.md names every key at the top of each command's JSON", async () => {
  const [shared, ...sections] = readFileSync(join(root, "docs/reference/json.md"), "utf8").split(/^## /m);
  const [run, state] = [fixture("sample-run/multi"), scratch()];
  const argsOf = {
    compare: [run, run],
    push: [run, "--sink", "console", "--state", state],
    status: ["--state", state],
  };
  expect(sections.length).toBeGreaterThan(0);
  for (const section of sections) {
    const [name] = section.split("\n");
    const { stdout } = await episodekit([name, ...(argsOf[name] ?? [run]), "--json"]);
    const keys = Object.keys(JSON.parse(stdout.split("\n")[0]));
    expect(
      keys.filter((key) => !(shared + section).includes(code(key))),
      name,
    ).toEqual([]);
  }
});
