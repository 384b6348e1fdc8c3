import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { episodekit } from "@episodekit/testkit";

/** Starts a script of this folder. Await the result for its outcome, or signal its `child`. */
export function node(script: string, settings: unknown, env: Record<string, string>) {
  const args = ["--expose-gc", join(import.meta.dirname, script), JSON.stringify(settings)];
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env } });
  const done = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return Object.assign(
    done.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })),
    { child },
  );
}

/** The two ways to deliver a saved run. Each prints a report as JSON. */
export const DRIVERS = {
  command: ({ path, dir, route, batch }, env) =>
    episodekit(["push", path, "--state", dir, "--sink", `platform,route=${route},batch=${batch}`, "--json"], { env }),
  library: (settings, env) => node("producer.mjs", settings, env),
};
