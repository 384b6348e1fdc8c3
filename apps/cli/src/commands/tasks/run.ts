import type { TasksAnswer, TasksQuestion } from "@episodekit/dataset";
import { format } from "@episodekit/utils";
import { openInput } from "../../input.ts";
import type { InputFlags } from "../../input-flags.ts";
import { fit, header, paint, screenWidth, table } from "../../layout.ts";
import { print, printJson, warn } from "../../output.ts";

interface Flags extends InputFlags, TasksQuestion {
  readonly json?: boolean;
}

const LABEL_WIDTH = 36;

export async function run(paths: readonly string[], flags: Flags): Promise<void> {
  const input = await openInput(paths, flags);
  const answer = await input.ask((dataset) => dataset.tasks(flags));
  if (flags.json) return void (await printJson(JSON.stringify(answer)));
  if (answer.selection) await printJson(JSON.stringify(answer.selection));
  else if (answer.tasks.length > 0) await print(describeTasks(answer).join("\n"));
  for (const warning of answer.warnings) warn(warning);
  warn(`${format.count(answer.tasks.length)} of ${format.plural(answer.all_tasks, "task")}.`);
}

function describeTasks({ tasks }: TasksAnswer): string[] {
  const manyEnvs = tasks.some(({ env }) => env !== tasks[0]?.env);
  const rows = tasks.map(({ env, label, solved, passed, failed, episodes, prompt }) => [
    fit(manyEnvs ? `${env} ${label}` : label, LABEL_WIDTH),
    solved,
    ...[passed, failed, episodes].map(format.count),
    paint("dim", fit(prompt, Math.max(20, screenWidth() - LABEL_WIDTH - 40))),
  ]);
  return table([header("task", "solved", "passed", "failed", "episodes", "prompt"), ...rows], "llrrrl");
}
