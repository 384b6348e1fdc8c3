// The root's npm scripts all come here, so that each does its own set-up: `run.mjs MODE [ARGS...]`.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, install, providePnpm, root, run } from "./workspace.mjs";

const [mode, ...args] = process.argv.slice(2);

providePnpm();
if (mode === "pnpm") process.exit(run("pnpm", args));

install();
if (mode === "exec") process.exit(run(args[0], args.slice(1)));

build();
if (mode === "test") process.exit(run("vitest", ["run", ...args]));
if (mode === "script") process.exit(run(process.execPath, args));
if (mode === "start") {
  // npm moves to the root, but relative paths are the user's.
  process.chdir(process.env.INIT_CWD ?? process.cwd());
  const bin = join(root, "apps", "cli", "bin", "episodekit.js");
  process.argv = [process.execPath, bin, ...(args.length > 0 ? args : ["demo"])];
  await import(pathToFileURL(bin).href);
}
