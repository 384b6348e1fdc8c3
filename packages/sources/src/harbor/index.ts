import { basename, dirname, join, relative } from "node:path";
import type { LogPath, RunDescription, Source } from "@episodekit/reader";
import { type Fields, fields, finite, items, text } from "@episodekit/recorder/messages";
import type { Json } from "@episodekit/schema";
import { identity, itemOf } from "../common.ts";
import * as recognize from "../recognize.ts";
import { episodeOf } from "../transcript.ts";
import { Trajectories, toUsage } from "./trajectory.ts";
import { readTrial, rewardName } from "./trial.ts";

export type HarborOptions = {
  /** The verifier's score that is the reward. By default the only one, or the one named `reward`. */
  readonly reward?: string | undefined;
};

/** Harbor's job folders, trial folders, and the `result.json` of either. */
export function harbor(options: HarborOptions = {}): Source {
  return {
    ...identity("harbor", options, ["reward"]),
    recognizes: recognize.harbor,
    describe: (log) => describe(log, options),
    async files(log) {
      const trials = (await trialsOf(log)).map((folder) =>
        [folder ? "result.json" : log.name, "config.json", "agent", "steps"].map((name) => join(folder ?? "", name)),
      );
      // A job's own result holds no episode. It is listed so that a search does not take it for another run.
      return (await recognize.isHarborJobResult(log.at("result.json"))) ? [...trials, "result.json"] : trials;
    },
    async *read(file) {
      if (!(await recognize.isHarborJobResult(file))) yield* readTrial(file, options.reward);
    },
  };
}

/** The folders of a log's trials. Undefined stands for the log itself, if that is one trial's result. */
async function trialsOf(log: LogPath): Promise<(string | undefined)[]> {
  if (!log.names && !(await recognize.isHarborJobResult(log))) return [undefined];
  if (await recognize.isHarborTrial(log)) return ["."];
  const folder = log.at(".");
  const trials: string[] = [];
  for (const name of folder.names ?? []) {
    const inner = folder.at(name);
    if (!inner.names) continue;
    const result = inner.at("result.json");
    const isDamaged = async () => result.exists && (await result.first()) === undefined;
    if (inner.names.includes("trial.log") || (await recognize.isHarborTrial(inner)) || (await isDamaged())) {
      trials.push(name);
    }
  }
  return trials;
}

async function describe(log: LogPath, options: HarborOptions): Promise<RunDescription> {
  const evals = items(Object.values(fields(fields(fields(await log.at("result.json").first()).stats).evals)));
  const scores: Fields = Object.assign({}, ...evals.map(({ reward_stats }) => reward_stats));
  const names = Object.keys(scores);
  const reward = rewardName(scores, options.reward);
  if (reward !== undefined && names.length > 0 && !names.includes(reward)) {
    throw new Error(`this job has no score named ${reward}. Its scores are ${names.join(", ")}`);
  }
  const [metrics = {}] = evals.length === 1 ? items(evals[0]?.metrics) : [];
  const mean = finite(names.length === 1 ? metrics.mean : undefined);
  const choose = `Harbor gave the scores ${names.join(", ")}, which are read as metrics. --source harbor,reward=NAME makes one the reward.`;
  return {
    name: basename(log.at(".").path),
    kind: "eval",
    config: (await log.at("config.json").first()) as Json | undefined,
    notes: reward === undefined && names.length > 1 ? [choose] : [],
    reported: { tool: "Harbor", mean, rule: "leaves out trials without a valid reward" },
  };
}

/** A file of ATIF trajectories, or a folder of them, with no Harbor trial around it. */
export function atif(options: Readonly<Record<string, string>> = {}): Source {
  return {
    ...identity("atif", options, []),
    recognizes: recognize.atif,
    describe: () => ({ kind: "eval", notes: ["An ATIF trajectory records no reward."] }),
    async files(log) {
      const roots = new Map<string, string[]>();
      for (const name of log.names?.filter((inner) => inner.endsWith(".json")) ?? [log.name]) {
        if (!log.names || (await recognize.isTrajectory(log.at(name)))) roots.set(name, await namedBy(log, name));
      }
      const named = new Set(
        [...roots].flatMap(([name, files]) =>
          files.filter((other) => !roots.get(other)?.includes(name) || other > name),
        ),
      );
      return [...roots].filter(([name]) => !named.has(name)).map(([name, files]) => [name, ...files]);
    },
    async *read(file) {
      for await (const { value, line } of file.records()) {
        const trajectories = new Trajectories();
        await trajectories.add(fields(value), file, trajectories.main);
        for (const problem of trajectories.problems) yield { problem, line };
        if (trajectories.main.documents.length > 0) yield itemOf(value, line, () => toEpisode(trajectories));
      }
    },
  };
}

/** The trajectories inside the log's folder that one names, directly or not, by their paths from that folder. */
async function namedBy(log: LogPath, start: string): Promise<string[]> {
  const names = new Set([start]);
  for (const name of names) {
    const visit = (key: string, value: unknown) => {
      const isRef = (key === "trajectory_path" || key === "continued_trajectory_ref") && typeof value === "string";
      try {
        if (isRef) names.add(relative(log.at(".").path, log.linked(join(dirname(name), value)).path));
      } catch {
        // Reading the trajectory reports a path that leads outside.
      }
      return value;
    };
    for await (const { value } of log.at(name).records()) JSON.stringify(value, visit);
  }
  return [...names].slice(1);
}

function toEpisode(trajectories: Trajectories) {
  const { main, agents } = trajectories;
  const totals = fields(main.documents.at(-1)?.final_metrics);
  trajectories.reachTotal(
    toUsage(
      totals.total_prompt_tokens,
      totals.total_cached_tokens,
      totals.total_completion_tokens,
      totals.total_cost_usd,
    ),
  );
  const asked = main.transcript.nodes.find(({ message }) => message.role === "user")?.message;
  const prompt = asked && (text(asked.content) ?? [asked]);
  return episodeOf(
    { task: { type: "AtifTask", data: { prompt } } },
    ...agents.map((agent) => trajectories.toTrace(agent)),
  );
}
