import { format } from "@episodekit/utils";
import { paint, section, table } from "../../layout.ts";
import { counted } from "../../output.ts";

const BARS = "▁▂▃▄▅▆▇█";

export const INTRODUCTION = [
  `${paint("bold", "episodekit demo")}: a toy model learns arithmetic, with no key and no network.`,
  "It can guess, use a calculator or bluff. A judge decides most of its reward.",
];

export function describeTraining(title: string, dir: string, run: { rewards: number[]; episodes: number }): string[] {
  const { rewards, episodes } = run;
  const curve = paint("green", rewards.map((reward) => BARS[Math.round(reward * (BARS.length - 1))]).join(""));
  return section(title, [
    `reward ${rewards[0]?.toFixed(2)} ${curve} ${rewards.at(-1)?.toFixed(2)} in ${counted(rewards.length, "step")}`,
    `${counted(episodes, "episode")} in ${dir}`,
  ]);
}

export function describeEvaluations(scores: readonly { dir: string; correct: number }[]): string[] {
  const rows = scores.map(({ dir, correct }) => [dir, `${format.share(correct)} correct`]);
  return section("Evaluating the model before training, and after each run", table(rows, "lr"));
}

export function nextCommands({ first, evals }: { first: string; evals: string }): string[] {
  const command = process.env.npm_lifecycle_event === "start" ? "npm start --" : "episodekit";
  const rows = [
    [`stats ${first}`, "the first run's figures"],
    [`diagnose ${first}`, "what went wrong, and when"],
    [`rank ${evals}`, "which model is best"],
    [`view ${first}`, "browse it in a web page"],
    ["--help", "every command"],
  ].map(([args, purpose = ""]) => [`${command} ${args}`, paint("dim", purpose)]);
  return section("Reward rose in both runs, but only one model got better. To see why:", table(rows, "ll"));
}
