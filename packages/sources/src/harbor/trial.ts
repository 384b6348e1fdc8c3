import type { LogPath, SourceItem } from "@episodekit/reader";
import { type Fields, fields, finite, items, text } from "@episodekit/recorder/messages";
import { itemOf, numbersOf, others, seconds } from "../common.ts";
import { episodeOf } from "../transcript.ts";
import { Trajectories, toUsage } from "./trajectory.ts";

/** The episode of a trial's `result.json` and of the trajectories beside it. */
export async function* readTrial(file: LogPath, reward: string | undefined): AsyncGenerator<SourceItem> {
  if (!file.exists) {
    yield { problem: "this trial has no result: it is still running, or was interrupted" };
    return;
  }
  for await (const { value, line } of file.records()) {
    const trajectories = new Trajectories();
    const stepFolders = items(fields(value).step_results).map(({ step_name }) => `steps/${step_name}/`);
    for (const folder of ["", ...stepFolders]) {
      const trajectory = file.linked(`${folder}agent/trajectory.json`);
      if (trajectory.exists) await trajectories.addFile(trajectory, trajectories.main);
    }
    for (const problem of trajectories.problems) yield { problem, line };
    yield itemOf(value, line, (result) => toEpisode(result, trajectories, reward));
  }
}

/** The name of the score that is the reward. Harbor never adds scores up, so of several with other names none is. */
export function rewardName(scores: Fields, chosen: string | undefined): string | undefined {
  const names = Object.keys(scores);
  return chosen ?? (names.length === 1 ? names[0] : names.find((name) => name === "reward"));
}

const span = (timing: unknown) => ({
  start: seconds(fields(timing).started_at),
  end: seconds(fields(timing).finished_at),
});

const TAKEN = [
  ...["id", "task_name", "source", "exception_info", "agent_info", "started_at"],
  ...["environment_setup", "agent_setup", "agent_execution", "verifier"],
];

function toEpisode(result: Fields, trajectories: Trajectories, chosen: string | undefined) {
  const name = text(result.task_name);
  if (name === undefined) throw new Error("not the result of a Harbor trial: it has no task_name");
  const steps = items(result.step_results);
  const exceptions = items([result, ...steps].map((one) => one.exception_info));
  const scores = numbersOf(fields(fields(result.verifier_result).rewards));
  // A trial whose agent timed out is still graded, and counts. Before `reward_valid`, every reward counted.
  const counts = result.reward_valid !== false && Object.keys(scores).length > 0;
  const ok = counts || exceptions.length === 0;
  const reward = rewardName(scores, chosen);

  const contexts = items(result.agent_result ? [result.agent_result] : steps.map((step) => step.agent_result));
  const sum = (key: string) => {
    const values = contexts.flatMap((context) => finite(context[key]) ?? []);
    return values.length > 0 ? values.reduce((a, b) => a + b) : undefined;
  };
  trajectories.reachTotal(
    toUsage(sum("n_input_tokens"), sum("n_cache_tokens"), sum("n_output_tokens"), sum("cost_usd")),
  );

  const agent = fields(result.agent_info);
  const { provider, name: modelName } = fields(agent.model_info);
  const model = text(modelName) && [provider, modelName].filter(Boolean).join("/");
  const counted = Object.entries(counts ? scores : {});
  const isTimeout = exceptions.some(({ exception_type }) => exception_type === "AgentTimeoutError");
  const [firstStep = result, lastStep = result] = [steps[0], steps.at(-1)];
  return episodeOf(
    {
      id: text(result.id),
      env: { id: text(result.source) ?? "adhoc" },
      task: { type: "HarborTask", data: { name, checksum: result.task_checksum }, key: name },
    },
    {
      ...trajectories.toTrace(trajectories.main, others(result, TAKEN)),
      agent: { name: text(agent.name), config: { model, version: agent.version } },
      rewards: Object.fromEntries(counted.filter(([key]) => key === reward).map(([key, score]) => [key, { score }])),
      metrics: Object.fromEntries(counted.filter(([key]) => key !== reward)),
      ok,
      stop_condition: !ok ? "error" : isTimeout ? "timeout" : "agent_completed",
      is_timeout: isTimeout || undefined,
      errors: exceptions.map((exception) => ({
        type: text(exception.exception_type) ?? "Error",
        message: text(exception.exception_message) ?? "",
        traceback: text(exception.exception_traceback),
      })),
      timing: {
        start: seconds(result.started_at),
        boot: span(result.environment_setup),
        setup: span(result.agent_setup),
        agent: { start: span(firstStep.agent_execution).start, end: span(lastStep.agent_execution).end },
        scoring: span(lastStep.verifier),
      },
    },
    ...trajectories.agents.slice(1).map((helper) => trajectories.toTrace(helper)),
  );
}
