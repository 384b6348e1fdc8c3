import { expect, test } from "vitest";
import { endingOfJob } from "./job-ending.ts";

test.each([
  ["exits with 0", 0, [], undefined, "completed"],
  ["exits with 3", 3, [], undefined, "failed"],
  ["is killed for its memory", 137, [], undefined, "failed"],
  ["exits with 1 after Ctrl-C", 1, ["SIGINT"], undefined, "cancelled"],
  ["alone is interrupted", 130, [], undefined, "cancelled"],
  ["alone is terminated", 143, [], undefined, "open"],
  ["exits with 130 after SIGTERM, as vf-eval does", 130, ["SIGTERM"], undefined, "open"],
  ["saves a checkpoint after SIGTERM, and exits with 0", 0, ["SIGTERM"], false, "open"],
  ["is killed at the end of its grace period", 137, ["SIGTERM"], false, "open"],
  ["makes its last step in spite of SIGTERM", 0, ["SIGTERM"], true, "completed"],
  ["stops early after a scheduler's SIGUSR1", 0, ["SIGUSR1"], false, "open"],
  ["takes SIGUSR1 for something else", 0, ["SIGUSR1"], undefined, "completed"],
])("the run of a job that %s", (_, code, received, madeAllSteps, status) => {
  expect(endingOfJob({ code, signal: null }, received, madeAllSteps)?.status ?? "open").toBe(status);
});
