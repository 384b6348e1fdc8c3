// Runs before every test file. Our clients default to public hosts and to the user's own credentials,
// so each file gets an empty home folder and addresses that lead nowhere but this machine.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

for (const name of Object.keys(process.env)) {
  if (
    /^(PRIME_|OPENAI_|ANTHROPIC_|AWS_|OTEL_|MLFLOW_|WANDB_|EPISODEKIT_PYTHON$|XDG_(STATE|CACHE)_HOME$|RUN_ID$|EVALUATION_ID$)/.test(
      name,
    )
  )
    delete process.env[name];
}
// Our clients obey a proxy for loopback too, and the installers may need it for the rest.
if (Object.keys(process.env).some((name) => /^(https?|all)_proxy$/i.test(name))) {
  process.env.no_proxy = `${process.env.no_proxy ?? process.env.NO_PROXY ?? ""},127.0.0.1,localhost`;
}
const home = mkdtempSync(join(tmpdir(), "episodekit-home-"));
process.env.EPISODEKIT_TEST_REAL_HOME ??= process.env.HOME;
process.env.HOME = process.env.USERPROFILE = home;
process.env.PRIME_BASE_URL =
  process.env.PRIME_TRACES_URL =
  process.env.OTEL_EXPORTER_OTLP_ENDPOINT =
    "http://127.0.0.1:1";
afterAll(() => rmSync(home, { recursive: true, force: true }));

fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
