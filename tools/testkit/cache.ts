// Programs that the long suites need, installed on first use in the user's cache folder, outside the tree.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

export const realHome = process.env.EPISODEKIT_TEST_REAL_HOME ?? homedir();

export const cache = process.env.EPISODEKIT_CACHE ?? join(realHome, ".cache", "episodekit");

/** Runs an installer. It needs the user's own registry settings, so it alone gets the real home folder. */
export function installer(command: string, args: string[], { cwd, env }: { cwd?: string; env?: object } = {}) {
  return promisify(execFile)(command, args, {
    cwd,
    env: { ...process.env, HOME: realHome, ...env },
    maxBuffer: 2 ** 28,
  });
}

/** Builds a folder of the cache once, however many processes ask at the same time. */
export async function cached(name: string, build: (dir: string) => Promise<unknown>) {
  const dir = join(cache, name);
  if (existsSync(dir)) return dir;
  mkdirSync(cache, { recursive: true });
  const draft = `${dir}.${randomUUID()}`;
  try {
    await build(draft);
    if (!existsSync(dir)) renameSync(draft, dir);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return dir;
}

/** The path of a program from conda-forge, such as `condaProgram("nodejs=24", "node")`. Needs micromamba. */
export async function condaProgram(spec: string | string[], program: string) {
  const specs = [spec].flat();
  const dir = await cached(specs.join("+").replaceAll("=", "-"), (draft) =>
    installer("micromamba", [
      "create",
      "--yes",
      "--quiet",
      "--prefix",
      draft,
      "--override-channels",
      "-c",
      "conda-forge",
      ...specs,
    ]),
  );
  return join(dir, "bin", program);
}
