import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, step } from "@episodekit/bootstrap";

const cli = join(root, "apps/cli");

/** Fills a folder with the command as a package that has no dependencies and every sink. Returns its manifest. */
export function stageCommand(dir) {
  step("Bundling the command", process.execPath, [join(cli, "build/bundle.mjs"), join(dir, "dist"), "--with-peers"]);
  for (const part of ["bin", "README.md"]) cpSync(join(cli, part), join(dir, part), { recursive: true });
  cpSync(join(root, "LICENSE"), join(dir, "LICENSE"));

  const source = JSON.parse(readFileSync(join(cli, "package.json"), "utf8"));
  const { name, version, description, license, type, engines, bin } = source;
  const manifest = { name, version, description, license, type, engines, bin };
  writeFileSync(join(dir, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  return manifest;
}
