// A whole release, from an edit of the schema to a user's install, against a registry on loopback.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installer, scratch } from "@episodekit/testkit";
import { runServer } from "verdaccio";
import { expect, onTestFinished, test } from "vitest";
import { publishedPackages } from "../checks/workspace.mjs";
import { commitAll, expectWorkingCommand, outside, project, run, snapshot } from "./project.ts";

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

test("a schema release is checked, versioned, published and installed", async () => {
  const registry = await startRegistry();
  const repo = await snapshot();
  const npmRun = (args, env = {}) =>
    installer("npm", ["run", "--silent", ...args], { cwd: repo, env: { ...outside, ...env } });
  const edit = (file, change) => writeFileSync(join(repo, file), change(readFileSync(join(repo, file), "utf8")));

  edit("packages/schema/src/model/call.ts", (source) =>
    source.replace("  completion_tokens:", "  rehearsal_tokens: z.int().nullish(),\n$&"),
  );
  // Changesets that are waiting for the real release would vouch for this edit too.
  await run(repo, "git", "rm", "--quiet", "--ignore-unmatch", ".changeset/*.md");
  await expect(npmRun(["check:api", "--", "--update"])).rejects.toThrow(/additive.*rehearsal_tokens is new/s);

  writeFileSync(join(repo, ".changeset/rehearsal.md"), '---\n"@episodekit/schema": minor\n---\n\nAdd a field.\n');
  await npmRun(["release:version"]);
  await commitAll(repo);
  expect(readFileSync(join(repo, "packages/schema/CHANGELOG.md"), "utf8")).toContain("Add a field.");
  await npmRun(["build"]);

  // npm, pnpm and changesets each look somewhere else, and each would fall back to the public registry.
  writeFileSync(join(repo, ".npmrc"), `registry=${registry}\n${registry.replace("http:", "")}:_authToken=made-up\n`);
  const loopback = { HOME: scratch(), npm_config_registry: registry, pnpm_config_registry: registry };
  const dryRun = await npmRun(["pnpm", "--", "-r", "publish", "--dry-run", "--no-git-checks"], loopback);
  expect(new Set(`${dryRun.stdout}${dryRun.stderr}`.match(/https?:\/\/[^/\s]+\//g))).toEqual(new Set([registry]));

  const publish = ["changeset", "--", "publish", "--no-git-tag"];
  await npmRun(publish, loopback);
  for (const { name, version } of publishedPackages(repo)) {
    expect((await (await fetch(registry + name)).json())["dist-tags"]).toEqual({ latest: version });
  }
  const again = await npmRun(publish, loopback);
  expect(again.stdout + again.stderr).toContain("No unpublished projects");

  const { versions, "dist-tags": tags } = await (await fetch(`${registry}episodekit`)).json();
  const dir = await project([versions[tags.latest].dist.tarball, "@episodekit/schema"], registry);
  await expectWorkingCommand(dir);

  const script = `
    const { SCHEMA_VERSION } = require("@episodekit/schema/json-schema");
    const has = (version) => "rehearsal_tokens" in require(\`@episodekit/schema/releases/episode-\${version}.json\`).$defs.Usage.properties;
    console.log(has("1.0"), has(SCHEMA_VERSION));`;
  expect(await run(dir, process.execPath, "--input-type=commonjs", "-e", script)).toBe("false true\n");
});
