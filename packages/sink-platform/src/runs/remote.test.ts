import { startServer } from "@episodekit/testkit";
import { afterEach, describe, expect, test, vi } from "vitest";
import { batchOf, drive, episode, stepOf } from "../../test/drive.ts";

afterEach(() => vi.unstubAllEnvs());

describe("an evaluation", () => {
  test("is created for the team's taskset, and finalized with its figures", async () => {
    const run = { environments: ["panel+sums", "acme/maths@1.2"], config: { shuffle: true } };
    const host = await drive({ run, tags: ["nightly"], emulate: { published: ["acme/maths"] } });
    await host.write(batchOf([episode("a"), episode("b"), episode("c", { traces: 0 })]));
    const { url } = await host.finish();

    expect(host.emulator.evaluations).toMatchObject([{ status: "COMPLETED", finalizations: 1 }]);
    expect(host.emulator.evaluations[0].fields).toMatchObject({
      name: "my-run",
      dataset: "sums",
      team_id: "emulator-team",
      tags: ["nightly"],
      environments: [{ id: "env-2" }, { id: "env-1" }],
      metadata: { shuffle: true, model: "tiny", num_examples: 1, rollouts_per_example: 3 },
      metrics: { avg_reward: 1, avg_metrics: { correct: 1 }, avg_error: 0, prime_runs: { traces_episodes_written: 2 } },
    });
    expect(await (await fetch(url)).text()).toContain("Episodes: 3\na\nb\nc");
  });

  test("goes to PRIME_API_BASE, unless it was begun at the other address", async () => {
    const host = await drive({ baseUrl: undefined });
    const other = await startServer(() => ({ status: 404 }));
    vi.stubEnv("PRIME_API_BASE_URL", other.url);
    vi.stubEnv("PRIME_API_BASE", `${host.emulator.url}/api/v1/rft`);
    await host.open();
    await host.restart();
    vi.stubEnv("PRIME_API_BASE_URL", host.emulator.url);
    vi.stubEnv("PRIME_API_BASE", other.url);
    await host.finish();
    expect(host.emulator.evaluations).toMatchObject([{ status: "COMPLETED" }]);
  });

  test("of an unknown slug stops, and one of no environment goes on", async () => {
    await expect((await drive({ run: { environments: ["acme/typo"] } })).open()).rejects.toThrow("--env");
    const host = await drive({ run: { environments: [] } });
    await host.open();
    expect(host.warnings).toEqual([expect.stringContaining("no environment")]);
  });

  test.each(["504-after-commit", "reset-before-commit"])("is made once, though its create met %s", async (fault) => {
    const host = await drive();
    host.emulator.faults.next("POST /evaluations/", fault);
    await expect(host.open()).rejects.toMatchObject({ kind: "ambiguous" });
    // Newer runs of the same name push ours off the first page.
    const { url, env } = host.emulator;
    const headers = { authorization: `Bearer ${env.PRIME_API_KEY}`, "content-type": "application/json" };
    const body = JSON.stringify({ name: "my-run", team_id: env.PRIME_TEAM_ID, environments: [{ id: "env-1" }] });
    for (let i = 0; i < 100; i++) await fetch(`${url}/api/v1/evaluations/`, { method: "POST", headers, body });

    await host.write(batchOf([episode("a")]));
    const ours = host.emulator.evaluations.filter(({ fields }) => fields.metadata);
    expect(ours.map(({ id }) => host.emulator.episodeIds(id))).toEqual([["a"]]);
  });

  test.each(["504-after-commit", "503"])("is finalized once, though its finalize met %s", async (fault) => {
    const host = await drive();
    host.emulator.faults.next("POST /evaluations/:id/finalize", fault);
    await expect(host.finish()).rejects.toMatchObject({ kind: "ambiguous" });
    await host.restart();
    await host.finish({ maybeDelivered: true });
    expect(host.emulator.evaluations[0].finalizations).toBe(1);
  });
});

describe("a training run", () => {
  test("takes its sizes from the config, and needs a team", async () => {
    const config = { max_steps: 100, orchestrator: { batch_size: 64 } };
    const host = await drive({ kind: "train", run: { config } });
    await host.open();
    const expected = { base_model: "tiny", max_steps: 100, batch_size: 64, run_config: config };
    expect(host.emulator.trainingRuns[0].fields).toMatchObject(expected);
    await expect((await drive({ kind: "train", team: "" })).open()).rejects.toThrow("PRIME_TEAM_ID");
  });

  test("tells the Platform the largest group size of its sources", async () => {
    const config = { orchestrator: { train: { group_size: 8, source: [{ group_size: 4 }, {}] } } };
    const host = await drive({ kind: "train", run: { config } });
    await host.open();
    expect(host.emulator.trainingRuns[0].fields.rollouts_per_example).toBe(8);
  });

  test.each(["reset-after-commit", "reset-before-commit"])("is made once, though its create met %s", async (fault) => {
    const host = await drive({ kind: "train" });
    host.emulator.faults.next("POST /rft/external-runs", fault);
    await expect(host.open()).rejects.toThrow();
    await host.write(stepOf(1, [episode("a")]));
    expect(host.emulator.trainingRuns.map(({ id }) => host.emulator.episodeIds(id))).toEqual([["a"]]);
    expect(host.warnings).toEqual([]);
  });

  test("reports a create that got no answer if runs cannot be listed", async () => {
    const host = await drive({ kind: "train" });
    host.emulator.faults.next("POST /rft/external-runs", "reset-after-commit");
    await expect(host.open()).rejects.toThrow();
    host.emulator.faults.next("GET /rft/runs", { status: 403 });
    await host.open();
    expect(host.warnings).toEqual([expect.stringContaining("an empty run named my-run may be left")]);
  });

  test("is completed by its status if finalize is refused", async () => {
    const host = await drive({ kind: "train" });
    host.emulator.faults.next("POST /rft/finalize", { status: 500 });
    await host.finish();
    expect(host.emulator.trainingRuns[0].status).toBe("completed");
  });

  test("that is hosted is reached under the internal root", async () => {
    const host = await drive({ kind: "train", route: "legacy" });
    host.options.baseUrl = `${host.emulator.url}/api/internal/rft`;
    await expect(host.open()).rejects.toThrow("RUN_ID");
    host.options.attach = host.emulator.launch("hosted-train");
    await host.write(stepOf(1, [episode("a")]));
    await host.finish();
    expect(host.emulator.episodeIds(host.options.attach)).toEqual(["a"]);
    expect(host.emulator.trainingRuns[0].status).toBe("completed");
  });
});

const runsOf = ({ emulator }) => [...emulator.evaluations, ...emulator.trainingRuns];

test.each([
  ["eval", "failed", "FAILED", "x".repeat(4096)],
  ["eval", "cancelled", "CANCELLED", "x".repeat(4096)],
  ["train", "failed", "failed", "x".repeat(5000)],
  ["train", "cancelled", "failed", `cancelled: ${"x".repeat(5000)}`],
])("a run of kind %s that ends %s is marked %s, and twice is harmless", async (kind, status, marked, error_message) => {
  const host = await drive({ kind });
  for (const maybeDelivered of [false, true]) await host.finish({ status, error: "x".repeat(5000), maybeDelivered });
  expect(runsOf(host)).toMatchObject([{ status: marked, fields: { error_message } }]);
});

describe.each(["eval", "train"])("a run of kind %s", (kind) => {
  test("that is attached is completed, but never created, described or failed", async () => {
    const host = await drive({ kind, route: "legacy" });
    host.options.attach = host.emulator.launch(kind);
    await host.write(batchOf([episode("a")]));
    await host.finish({ status: "failed", error: "boom" });
    expect(runsOf(host)[0].status).toMatch(/running/i);
    await host.finish();
    expect(runsOf(host)).toMatchObject([{ status: expect.stringMatching(/completed/i) }]);
    expect(runsOf(host)[0].fields.metadata).toBeUndefined();
    expect(host.emulator.episodeIds(host.options.attach)).toEqual(["a"]);
  });

  const variable = kind === "eval" ? "EVALUATION_ID" : "RUN_ID";

  test("says which account it goes to", async () => {
    const host = await drive({ kind });
    await host.open();
    expect(host.notes).toEqual([expect.stringMatching(/-1 \(team emulator-team\)$/)]);
  });

  test(`that ${variable} attaches says so, each time`, async () => {
    const host = await drive({ kind });
    vi.stubEnv(variable, host.emulator.launch(kind));
    await host.open();
    await host.restart();
    await host.open();
    expect(host.warnings).toEqual(Array(2).fill(expect.stringContaining(`${variable}=${kind}-1 attaches to`)));
  });

  test(`is a new run of ours if ${variable} names none, but not if attach does`, async () => {
    await expect((await drive({ kind, attach: "exp-42" })).open()).rejects.toThrow("attach=exp-42 names no run");
    vi.stubEnv(variable, "exp-42");
    const host = await drive({ kind });
    await host.write(batchOf([episode("a")]));
    await host.restart();
    await host.finish({ status: "failed" });
    expect(host.warnings).toEqual([`${variable}=exp-42 names no run on the Platform, so this is a new run`]);
    expect([host.emulator.episodeIds(`${kind}-1`), runsOf(host)[0].status.toLowerCase()]).toEqual([["a"], "failed"]);
  });

  test(`sends nothing when ${variable} names a run that has ended`, async () => {
    const [id, problem] = [`${kind}-1`, "names a run that has ended as COMPLETED"];
    const host = await drive({ kind });
    await host.finish();
    await host.restart();
    host.state = undefined;
    vi.stubEnv(variable, id);
    const message = expect.stringContaining(`${variable}=${id} ${problem}`);
    await expect(host.write(batchOf([episode("a")]))).rejects.toMatchObject({ kind: "fatal", message });
    expect(host.emulator.episodeIds()).toEqual([]);
  });

  test.each(["failed", "cancelled"])(
    "that ended as %s is continued in a linked run, which completes",
    async (status) => {
      const host = await drive({ kind });
      await host.write(batchOf([episode("a")]));
      await host.finish({ status });
      await host.restart();
      await host.write(batchOf([episode("b")]));
      await host.finish();
      const [, { id, fields, status: last }] = runsOf(host);
      expect([host.emulator.episodeIds(id), last.toLowerCase()]).toEqual([["b"], "completed"]);
      expect((fields.metadata ?? fields.run_config).episodekit.continues).toBe(`${kind}-1`);
    },
  );

  test("is continued in a new run once it has ended, and not before", async () => {
    const host = await drive({ kind });
    await host.write(batchOf([episode("a")]));
    host.emulator.faults.next(kind === "eval" ? "POST /evaluations/:id/finalize" : "POST /rft/finalize", "503");
    await expect(host.finish()).rejects.toThrow("503");
    for (const id of ["b", "c"]) {
      await host.write(batchOf([episode(id)]));
      await host.finish();
      await host.restart();
    }
    expect(runsOf(host).map(({ id }) => host.emulator.episodeIds(id))).toEqual([["a", "b"], ["c"]]);
    expect(runsOf(host).map(({ status }) => status.toLowerCase())).toEqual(["completed", "completed"]);
    expect(host.warnings).toEqual([expect.stringContaining(`run ${kind}-1 had ended`)]);
  });
});
