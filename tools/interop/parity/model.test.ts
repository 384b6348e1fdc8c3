// `npm run test:upstream` runs this against the newest pre-release of verifiers, in place of the pinned ones.
import { isTruncated } from "@episodekit/aggregates";
import { episodeSchema } from "@episodekit/schema";
import { targetSchema } from "@episodekit/schema/internal";
import { expect, test } from "vitest";
import { NEWEST, newestPreRelease, PRE_RELEASE, python } from "../python.ts";
import { undeclared } from "./undeclared.ts";

const toJson = (schema) => schema.toJSONSchema({ io: "input", unrepresentable: "any" });

/** The model leaves an agent's settings open, and `migrate` knows them for each target. */
const ours = (release) => [toJson(episodeSchema), toJson(targetSchema(release.replace("verifiers-", "")))];

/** Token lists are also sent as tensors, which the msgpack reader turns into lists. */
const AS_TENSOR = /^traces\[\]\.nodes\[\]\.(token_ids|mask|is_content|\w*logprobs|advantages|entropies): object$/;

const modelOf = async (environment) => JSON.parse(await python("parity/model_schema.py", [], { environment }));

async function expectDeclared(environment, release = environment) {
  const { version, schema, truncating } = await modelOf(environment);
  const fields = undeclared(schema, ...ours(release)).filter((field) => !AS_TENSOR.test(field));
  const stops = truncating.filter((stop_condition) => !isTruncated({ stop_condition, calls: [], nodes: [], info: {} }));
  const found = [...fields, ...stops.map((stop) => `traces[].stop_condition = ${stop}, which is truncation`)];
  expect(found, `verifiers ${version} writes what we have not declared:\n${found.join("\n")}\n`).toEqual([]);
}

if (process.env.EPISODEKIT_UPSTREAM) {
  test("we declare all that the newest pre-release writes", async () => {
    await expectDeclared(await newestPreRelease(), PRE_RELEASE);
  });
} else {
  test.each([NEWEST, PRE_RELEASE])("we declare all that %s writes", (release) => expectDeclared(release));

  test("the comparison names a new field, type, value and option", async () => {
    const { schema } = await modelOf(PRE_RELEASE);
    const { MessageNode, ToolCall } = schema.$defs;
    Object.assign(MessageNode.properties, { later: { type: "string" }, sampled: { type: "string" } });
    ToolCall.properties.type.enum.push("computer");
    expect(undeclared(schema, ...ours(NEWEST))).toEqual(
      expect.arrayContaining([
        "traces[].nodes[].later",
        "traces[].nodes[].sampled: string",
        "traces[].nodes[].message.tool_calls[].type = computer",
        "traces[].agent.config.max_turn_tokens",
        "traces[].agent.config.runtime.(custom)",
        "traces[].agent.config.runtime.(docker).mounts",
        "traces[].agent.config.client.(train).renderer.(glm-5.3-flash)",
      ]),
    );
  });
}
