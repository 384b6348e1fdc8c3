import { toEpisode } from "@episodekit/schema";
import { EpisodeType } from "@episodekit/schema/typebox";
import { fixture, readLines } from "@episodekit/testkit";
import { TypeBoxValidatorCompiler } from "@fastify/type-provider-typebox";
import Fastify from "fastify";
import { expect, onTestFinished, test } from "vitest";

// Fastify refuses any body with a key named `__proto__`.
const lines = readLines(fixture("conformance/episode-0.3.1/episodes.jsonl")).filter(
  (line) => !line.includes("__proto__"),
);

test.each([
  ["its own validator", (app) => app],
  ["TypeBox's validator", (app) => app.setValidatorCompiler(TypeBoxValidatorCompiler)],
])("a Fastify route with %s takes episodes unchanged, and refuses a bad one", async (_, configure) => {
  const app = configure(Fastify({ ajv: { customOptions: { allowUnionTypes: true } } }));
  app.post("/", { schema: { body: EpisodeType } }, async ({ body }) => body);
  const url = await app.listen({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => app.close());
  const post = (body) => fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body });

  const withNulls = JSON.parse(lines[0]);
  Object.assign(withNulls.traces[0], {
    metrics: { unscored: null, zero: 0 },
    rewards: { r: null },
    stop_condition: null,
  });
  withNulls.traces[0].nodes[0].message.content = null;
  for (const line of [...lines, JSON.stringify(withNulls)]) {
    const reply = await post(line);
    expect(reply.status, await reply.clone().text()).toBe(200);
    expect(JSON.stringify(toEpisode(await reply.json()))).toBe(JSON.stringify(toEpisode(line)));
  }

  const refused = await post(lines[0].replace(/"score":[\d.]+/, '"score":"high"'));
  expect(refused.status).toBe(400);
  expect((await refused.json()).message).toMatch(/traces\/0\/rewards\/.*score/);
});
