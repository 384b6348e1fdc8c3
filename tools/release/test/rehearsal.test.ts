// Two whole releases against a registry on loopback: this tree, and then one with a made-up schema 2.
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixture, installer, readLines, scratch } from "@episodekit/testkit";
import { runServer } from "verdaccio";
import { expect, onTestFinished, test } from "vitest";
import { publishedPackages } from "../checks/workspace.mjs";
import {
  commitAll,
  emptyProject,
  expectWorkingCommand,
  outside,
  run,
  sharedBuilds,
  shell,
  snapshot,
} from "./project.ts";

async function startRegistry() {
  const dir = scratch();
  const server = await runServer({
    self_path: dir,
    storage: join(dir, "storage"),
    uplinks: {},
    packages: { "**": { access: "$all", publish: "$all" } },
    web: { enable: false },
    log: { type: "stdout", level: "fatal" },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Schema 2 calls an episode's `ok` `passed`. */
const SCHEMA_2 = `
import * as z from "zod";
import { type Episode as Episode1, episodeSchema as schema1 } from "./model/episode.ts";

export type Episode = Omit<Episode1, "ok"> & { readonly passed: boolean };
export const episodeSchema: z.ZodType = schema1.omit({ ok: true }).extend({ passed: z.boolean() });
export const upgrade = ({ ok, ...rest }: Episode1): Episode => ({ ...rest, passed: ok });
export const downgrade = ({ passed, ...rest }: Episode): Episode1 => ({ ...rest, ok: passed });
`;

/** A user's program and sink. They print every episode that the reader, and then the sink, is given. */
const CONSUMER = `
import { createMonitor } from "@episodekit/monitor";
import { readEpisodes } from "@episodekit/reader";

const write = async ({ episodes = [] }) => episodes.forEach((episode) => console.log(JSON.stringify(episode)));
const sink = { apiVersion: 1, name: "printing", open: () => ({ write }) };
const episodes = [];
for await (const { episode } of readEpisodes(["traces.jsonl"])) if (episode) episodes.push(episode);
await write({ episodes });
const monitor = await createMonitor({ run: { id: "r", name: "r", kind: "eval" }, sinks: [sink], dir: process.argv[2] });
await monitor.log(episodes);
await monitor.finish();
`;

test("schema 2 ships beside schema 1, which a consumer and a sink of this release go on getting", async () => {
  const registry = await startRegistry();
  const repo = await snapshot();
  const npmRun = (args, env = {}) =>
    installer("npm", ["run", "--silent", ...args], { cwd: repo, env: { ...outside, ...env } });
  const read = (file) => readFileSync(join(repo, file), "utf8");
  const edit = (file, change) => writeFileSync(join(repo, file), change(read(file)));
  const addChangeset = (bump) =>
    writeFileSync(join(repo, ".changeset/rehearsal.md"), `---\n"@episodekit/schema": ${bump}\n---\n\nAdd schema 2.\n`);

  async function publish() {
    // npm, pnpm and changesets each look somewhere else, and each would fall back to the public registry.
    const npmrc = join(repo, ".npmrc");
    writeFileSync(npmrc, `registry=${registry}\n${registry.replace("http:", "")}:_authToken=made-up\n`);
    const loopback = { HOME: scratch(), npm_config_registry: registry, pnpm_config_registry: registry };
    const dryRun = await npmRun(["pnpm", "--", "-r", "publish", "--dry-run", "--no-git-checks"], loopback);
    expect(new Set(`${dryRun.stdout}${dryRun.stderr}`.match(/https?:\/\/[^/\s]+\//g))).toEqual(new Set([registry]));

    const command = ["changeset", "--", "publish", "--no-git-tag"];
    await npmRun(command, loopback);
    for (const { name, version } of publishedPackages(repo)) {
      expect((await (await fetch(registry + name)).json())["dist-tags"]).toEqual({ latest: version });
    }
    const again = await npmRun(command, loopback);
    expect(again.stdout + again.stderr).toContain("No unpublished projects");
    rmSync(npmrc);
  }

  // This tree is released, and a user builds on it.
  await npmRun(["build"], await sharedBuilds());
  if (readdirSync(join(repo, ".changeset")).some((file) => file.endsWith(".md"))) {
    await npmRun(["release:version"], await sharedBuilds());
    await commitAll(repo);
  }
  await publish();
  const user = emptyProject(registry);
  await shell(user, "npm install @episodekit/reader @episodekit/monitor");
  cpSync(fixture("sample-run/multi/traces.jsonl"), join(user, "traces.jsonl"));
  writeFileSync(join(user, "consumer.js"), CONSUMER);
  const consume = () => run(user, process.execPath, "consumer.js", scratch());
  const before = await consume();
  expect(before.match(/^\{.*"ok":(true|false)/gm)).toHaveLength(2 * readLines(join(user, "traces.jsonl")).length);

  // The check stops at a schema that it refuses, so only that package has to be built.
  async function checkSchema() {
    await npmRun(["pnpm", "--", "--filter", "@episodekit/schema", "run", "build"]);
    await run(repo, process.execPath, "tools/release/check.mjs");
  }
  const usage = "packages/schema/src/model/call.ts";
  edit(usage, (source) => source.replace("  completion_tokens:", "  output_tokens:"));
  addChangeset("major");
  await expect(checkSchema()).rejects.toThrow(/breaks schema 1.*completion_tokens was removed.*never gets a major/s);

  edit(usage, (source) =>
    source.replace("  output_tokens:", "  rehearsal_tokens: z.int().nullish(),\n  completion_tokens:"),
  );
  edit("packages/schema/package.json", (text) => {
    const manifest = JSON.parse(text);
    manifest.exports["./v2"] = {
      types: "./dist/v2.d.ts",
      default: "./dist/v2.js",
    };
    return JSON.stringify(manifest, null, 2);
  });
  writeFileSync(join(repo, "packages/schema/src/v2.ts"), SCHEMA_2.replace(/export const downgrade.*/, ""));
  addChangeset("patch");
  await expect(checkSchema()).rejects.toThrow(/additive.*rehearsal_tokens is new.*must export downgrade/s);

  writeFileSync(join(repo, "packages/schema/src/v2.ts"), SCHEMA_2);
  addChangeset("minor");
  await npmRun(["check:api", "--", "--update"]);
  await npmRun(["release:version"]);
  await commitAll(repo);
  expect(read("packages/schema/CHANGELOG.md")).toContain("Add schema 2.");
  expect(read("apps/cli/CHANGELOG.md")).toContain("Includes the latest libraries.");
  await npmRun(["build"]);
  await publish();

  // The user takes every update, and the command too.
  const { versions, "dist-tags": tags } = await (await fetch(`${registry}episodekit`)).json();
  await shell(user, `npm update --prefer-offline=false && npm install ${versions[tags.latest].dist.tarball}`);
  expect(await consume()).toBe(before);
  await expectWorkingCommand(user);
  expect(["@aws-sdk", "@nats-io", "zeromq"].filter((name) => existsSync(join(user, "node_modules", name)))).toEqual([]);

  const script = `
    const { SCHEMA_VERSION } = require("@episodekit/schema/json-schema");
    const frozen = (version) => require(\`@episodekit/schema/releases/episode-\${version}.json\`);
    const added = (version) => "rehearsal_tokens" in frozen(version).$defs.Usage.properties;
    const { passed } = require("@episodekit/schema/v2").upgrade({ ok: true });
    console.log(added("1.0"), added(SCHEMA_VERSION), passed, frozen("2.0").$id);`;
  expect(await run(user, process.execPath, "--input-type=commonjs", "-e", script)).toBe(
    "false true true urn:episodekit:episode:2.0\n",
  );
});
