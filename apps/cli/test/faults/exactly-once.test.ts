import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { LONG, ROUTES, SCENARIOS, SIZE, startWeather, writeRun } from "@episodekit/testkit/faults";
import { test } from "vitest";
import { DRIVERS } from "./drivers.ts";
import { Killer, planKills } from "./kills.ts";

const RANDOM_KILLS = LONG ? 6 : 3;
const UPLOADS = SIZE.episodes / SIZE.batch;

const ALL = Object.keys(DRIVERS).flatMap((driver) =>
  Object.keys(ROUTES).flatMap((route) => Object.keys(SCENARIOS).map((scenario) => [driver, route, scenario])),
);
const QUICK = ["command traces d", "command samples d", "library parquet d"];
const CASES = ALL.filter((names) => LONG || QUICK.some((quick) => names.join(" ").startsWith(quick)));

test.concurrent.for(CASES)(
  "the %s delivers each episode once by %s, under %s",
  { timeout: 900_000 },
  async ([driver, routeName, scenarioName], { expect, onTestFinished, annotate }) => {
    const { kind, route, upload } = ROUTES[routeName];
    const scenario = SCENARIOS[scenarioName];
    const folder = mkdtempSync(join(tmpdir(), "episodekit-faults-"));
    const killer = new Killer();
    const { emulator, outagesLeft } = await startWeather(startEmulator, scenario, (request) =>
      killer.onRequest(request),
    );
    onTestFinished(() => emulator.close().then(() => rmSync(folder, { recursive: true, force: true })));

    const settings = { path: join(folder, "run"), dir: join(folder, "state"), kind, route, ...SIZE };
    const expected = writeRun(settings.path, settings);
    const plan = scenario.kills ? planKills(RANDOM_KILLS, upload, UPLOADS) : [];
    const { status, stdout, stderr } = await killer.run(() => DRIVERS[driver](settings, emulator.env), plan);

    expect(status, stderr).toBe(0);
    const account = { delivered: SIZE.episodes, pending: 0, set_aside: 0, skipped: 0, dropped: 0, finished: true };
    expect(JSON.parse(stdout).sinks).toMatchObject([account]);
    const remote = kind === "eval" ? emulator.evaluations.at(-1) : emulator.trainingRuns.at(-1);
    const ids = expected.map(({ id }) => id);
    expect(emulator.episodeIds()).toEqual(ids);
    expect(emulator.episodeIds(remote.id)).toEqual(ids);

    if (kind === "eval") {
      expect(emulator.evaluations).toMatchObject([{ status: "COMPLETED", finalizations: 1 }]);
      expect(remote.fields.metrics).toMatchObject({
        avg_reward: 0.5,
        avg_metrics: { correct: 0.5 },
        avg_error: 0.1,
        prime_runs: { traces_episodes_written: route === "traces" ? SIZE.episodes : 0 },
      });
      const rows = expected.map(({ task, rollout, reward }) => ({ example_id: task, rollout_number: rollout, reward }));
      expect(remote.samples).toMatchObject(route === "legacy" ? rows : []);
    } else {
      expect(remote.status).toBe("completed");
      const files = remote.objects.filter(({ rows }) => rows);
      const rows = files.flatMap((file) => file.rows);
      expect(files.filter(({ confirmed }) => !confirmed)).toEqual([]);
      expect(rows).toMatchObject(expected.map(({ task, step, reward }) => ({ problem_id: task, step, reward })));
      expect(new Set(rows.map((row) => `${row.step} ${row.sample_id}`)).size).toBe(rows.length);
      const steps = driver === "library" ? [...new Set(expected.map(({ step }) => step))] : [];
      expect(remote.metrics).toMatchObject(steps.map((step) => ({ step, loss: 1 / (step + 1) })));
      expect(emulator.trainingRuns).toHaveLength(1);
    }

    const { outage, ...failures } = emulator.faults.counts;
    const uploads = emulator.requests.filter((request) => request.route === upload).length;
    expect(uploads).toBeGreaterThanOrEqual(UPLOADS);
    if (scenario.failures) expect(Object.entries(failures).filter(([, count]) => count === 0)).toEqual([]);
    if (scenario.outages) expect([outagesLeft(), outage >= 2]).toEqual([0, true]);
    expect(killer.kills).toBe(plan.length);
    if (LONG) {
      await annotate(JSON.stringify({ uploads, kills: killer.kills, outage, ...failures }));
    }
  },
);
