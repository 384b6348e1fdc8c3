import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inspect } from "node:util";
import { scratch } from "@episodekit/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { validate } from "../../test/drive.ts";
import sink from "../index.ts";

// These tests only resolve settings. None opens the sink, so no address here is ever contacted.
function machine(env = {}, files = {}) {
  const home = scratch();
  const all = { HOME: home, USERPROFILE: home, PRIME_BASE_URL: undefined, PRIME_TRACES_URL: undefined, ...env };
  for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value);
  for (const [path, value] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), typeof value === "string" ? value : JSON.stringify(value));
  }
  vi.spyOn(process, "cwd").mockReturnValue(join(home, "project/deep"));
  return home;
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const FILES = {
  ".prime/config.json": { api_key: "file-key", team_id: "file-team", base_url: "http://file.invalid/api/v1/" },
  ".prime/environments/dev.json": { team_id: "dev-team", base_url: "http://dev.invalid" },
};

test("an option wins over a variable, a variable over the file, and the file over the default", async () => {
  machine({ PRIME_API_KEY: "", PRIME_TEAM_ID: "env-team", PRIME_FRONTEND_URL: "http://env.invalid" }, FILES);
  const settings = await validate({ frontendUrl: "http://option.invalid/" });
  expect(settings.apiKey()).toBe("file-key");
  expect(settings).toMatchObject({
    team: "env-team",
    frontendUrl: "http://option.invalid",
    baseUrl: "http://file.invalid/api/v1",
    tracesUrl: undefined,
  });
});

test("an empty PRIME_TEAM_ID is the personal account", async () => {
  machine({ PRIME_TEAM_ID: "" }, FILES);
  expect((await validate({})).team).toBeUndefined();
});

test("a context lies over the file, and production restores the defaults", async () => {
  machine({ PRIME_CONTEXT: "dev" }, FILES);
  expect(await validate({})).toMatchObject({ team: "dev-team", baseUrl: "http://dev.invalid/api/v1" });
  const production = await validate({ context: "Production" });
  expect(production).toMatchObject({ team: undefined, baseUrl: "https://api.primeintellect.ai/api/v1" });
  expect(production.apiKey()).toBe("file-key");
});

test("a context inherits the key, but no team and no address", async () => {
  const files = { ...FILES, ".prime/environments/bare.json": { traces_opt_out: true } };
  machine({ PRIME_CONTEXT: "bare" }, files);
  const settings = await validate({});
  expect(settings).toMatchObject({
    team: undefined,
    baseUrl: "https://api.primeintellect.ai/api/v1",
    tracesOptOut: false,
  });
  expect(settings.apiKey()).toBe("file-key");
});

test("a project's context.json chooses nothing, as in Prime's clients", async () => {
  machine({}, { ...FILES, "project/.prime/context.json": { context: "dev", team_id: "pinned" } });
  expect(await validate({})).toMatchObject({ team: "file-team", baseUrl: "http://file.invalid/api/v1" });
});

test("production's Traces is the default only for production's Platform, and state keys stay as they were", async () => {
  const production = "https://api.primeintellect.ai/api/v1";
  machine({ PRIME_API_KEY: "key" }, {});
  expect((await validate({})).tracesUrl).toBe(production);
  const staging = await validate({ baseUrl: "http://staging.invalid" });
  expect([staging.tracesUrl, sink.destination(staging).tracesUrl]).toEqual([undefined, production]);
  vi.stubEnv("PRIME_API_BASE", "http://staging.invalid/api/v1/rft");
  await expect(validate({ route: "traces" })).rejects.toThrow("Set PRIME_TRACES_URL");
});

test("a launcher's variables attach, unless attach is false", async () => {
  machine({ RUN_ID: "r1", PRIME_RUNS_EVAL_ID: "e1", PRIME_API_BASE: "http://api/api/internal/rft" }, FILES);
  expect(await validate({})).toMatchObject({
    attach: { train: "r1", eval: "e1" },
    trainingUrl: "http://api/api/internal",
  });
  expect((await validate({ attach: false })).attach).toEqual({ train: null, eval: null });
});

test.each([
  [{ PRIME_API_KEY: undefined }, {}, "apiKey: no API key. Set PRIME_API_KEY, or run: prime login"],
  [{ PRIME_API_KEY: "top secret" }, {}, "holds a space"],
  [{ PRIME_BASE_URL: "localhost:8000" }, {}, "baseUrl: expected an http or https address"],
  [{}, { tracesUrl: "http://me:secret@host.invalid" }, "no password"],
  [{ PRIME_TRACES_OPT_OUT: "maybe" }, {}, "true or false"],
  [{ PRIME_RUNS_MODE: "offline" }, {}, "online or disabled"],
  [{ PRIME_CONTEXT: "absent" }, {}, "absent.json is missing"],
  [{ PRIME_CONTEXT: "../up" }, {}, "letters, digits"],
  [{ https_proxy: "http://me:secret@" }, {}, "HTTPS_PROXY"],
  [{ ALL_PROXY: "socks4://me:secret@proxy.invalid", http_proxy: "", HTTP_PROXY: "" }, {}, "ALL_PROXY is not"],
  [{}, { route: "fast" }, "route:"],
  [{}, { rout: "legacy" }, "rout"],
])("%o with %o is refused before any work", async (env, options, message) => {
  machine({ PRIME_API_KEY: "secret", ...env }, { ".prime/config.json": "[not json" });
  const error = await validate(options).catch((it) => it);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain("secret");
});

test("another address or team is another destination, and another key is not", async () => {
  machine({}, FILES);
  const destination = async (options) => sink.destination(await validate(options));
  const usual = await destination({});
  expect(await destination({ apiKey: "rotated", dropImages: true })).toEqual(usual);
  expect(await destination({ team: "other" })).not.toEqual(usual);
  vi.stubEnv("PRIME_API_BASE_URL", "http://other.invalid");
  expect(await destination({})).not.toEqual(usual);
  expect(inspect(await validate({}), { depth: null })).not.toContain("file-key");
});
