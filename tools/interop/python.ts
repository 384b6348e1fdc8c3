// Runs the real Python packages. Each file in `requirements/` is one virtual environment, built on first
// use in the user's cache folder. Only `python3` is needed: uv is fetched through it.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { promisify } from "node:util";
import { cache, cached, installer, realHome } from "@episodekit/testkit";

const UV = "uv==0.13.15";
// The first Python whose `sum` is compensated, as ours is.
const PYTHON = "3.12";

const exec = promisify(execFile);

/** The newest release of verifiers, with the Platform clients and the tools that check our output. */
export const NEWEST = "verifiers-0.4.0";
/** The pre-release of verifiers that our model has caught up with. */
export const PRE_RELEASE = "verifiers-0.4.1.dev86";

async function uv(...args: string[]) {
  const dir = await cached(UV.replace("==", "-"), async (draft) => {
    await installer("python3", ["-m", "pip", "install", "--quiet", "--target", draft, UV]);
  });
  await installer(join(dir, "bin", "uv"), args, { env: { UV_NATIVE_TLS: "1" } });
}

/** A version that pyenv has but does not put on PATH, else a request that uv finds or downloads. */
function interpreter() {
  const versions = join(process.env.PYENV_ROOT ?? join(realHome, ".pyenv"), "versions");
  const found = existsSync(versions) && readdirSync(versions).find((name) => name.startsWith(`${PYTHON}.`));
  return found ? join(versions, found, "bin", "python") : PYTHON;
}

/** Pins whatever verifiers has published last, pre-releases included. Returns the name of that environment. */
export async function newestPreRelease() {
  const name = join(cache, "verifiers-newest");
  mkdirSync(cache, { recursive: true });
  writeFileSync(`${name}.in`, PRE_RELEASE.replace("-", ">="));
  await uv("pip", "compile", "--quiet", "--upgrade", "--python", interpreter(), `${name}.in`, "-o", `${name}.txt`);
  return name;
}

/** The interpreter of an environment, such as `verifiers-0.3.0`. */
export async function pythonPath(environment = NEWEST) {
  const requirements = resolve(import.meta.dirname, "requirements", `${environment}.txt`);
  const digest = createHash("sha256").update(readFileSync(requirements)).digest("hex").slice(0, 12);
  const dir = await cached(`${basename(environment)}-${digest}`, async (draft) => {
    await uv("venv", "--quiet", "--relocatable", "--python", interpreter(), draft);
    await uv("pip", "sync", "--quiet", "--python", draft, requirements);
  });
  return join(dir, "bin", "python");
}

/** Variables under which no upstream client reaches a public host or finds a real key. */
export function pythonEnv(overrides: Record<string, string | undefined> = {}) {
  const nowhere = "http://127.0.0.1:1";
  return {
    PATH: process.env.PATH,
    HOME: join(cache, "home"),
    PRIME_API_KEY: "made-up-key",
    PRIME_BASE_URL: nowhere,
    PRIME_TRACES_URL: nowhere,
    PRIME_INFERENCE_URL: nowhere,
    OPENAI_BASE_URL: nowhere,
    HF_HUB_OFFLINE: "1",
    DO_NOT_TRACK: "1",
    PYTHONUTF8: "1",
    PYTHONPYCACHEPREFIX: join(cache, "bytecode"),
    ...overrides,
  };
}

interface PythonOptions {
  environment?: string;
  env?: Record<string, string | undefined>;
  cwd?: string;
}

/** Runs a script of this folder and returns what it printed. Rejects, with its stderr, if it fails. */
export async function python(script: string, args: string[] = [], { environment, env, cwd }: PythonOptions = {}) {
  const options = { env: pythonEnv(env), cwd, maxBuffer: 2 ** 30 };
  return (await exec(await pythonPath(environment), [join(import.meta.dirname, script), ...args], options)).stdout;
}
