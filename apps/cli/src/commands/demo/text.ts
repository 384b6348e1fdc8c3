import { lastReply, messageText, reward } from "@episodekit/aggregates";
import type { Episode } from "@episodekit/schema";
import { format } from "@episodekit/utils";
import { paint, section, table } from "../../layout.ts";
import { counted } from "../../output.ts";

const BAR_WIDTH = 40;

const percent = (share: number) => `${Math.round(share * 100)}%`;

export function introduction(): string[] {
  return [
    `${paint("bold", "episodekit demo")}: a toy training run, with no key and no network`,
    "",
    "The model is a toy: a table of odds that starts out guessing digits at random.",
    "The rest is real: the orchestrator, the recorder, GRPO advantages and delivery.",
    "The judge has an outage along the way, so that there is a trouble to find.",
  ];
}

export function exampleLines({ traces }: Episode): string[] {
  const rows = traces.map((trace) => [
    trace.agent.name,
    trace.nodes[0] ? messageText(trace.nodes[0].message) : "",
    `→ ${lastReply(trace)}`,
    paint("dim", trace.agent.trainable ? `reward ${format.short(reward(trace))}` : ""),
  ]);
  return section(
    "One episode: two solvers answer, and a fixed judge decides most of their reward",
    table(rows, "llll"),
  );
}

export const curveHeading = () => ["", paint("bold", "The solvers' mean reward, as the policy learns")];

export function curveLine(step: number, meanReward: number): string {
  const filled = Math.round(meanReward * BAR_WIDTH);
  const bar = paint("green", "█".repeat(filled)) + paint("dim", "░".repeat(BAR_WIDTH - filled));
  return `  step ${String(step).padStart(2)}  ${bar}  ${meanReward.toFixed(2)}`;
}

interface Ending {
  readonly dir: string;
  readonly beliefs: readonly { prompt: string; chances: readonly number[] }[];
  /** The episodes in the files, and in the emulator. */
  readonly written: number;
  readonly stored: number;
}

export function conclusion({ dir, beliefs, written, stored }: Ending): string[] {
  const answers = beliefs.map(({ prompt, chances }) => {
    const best = Math.max(...chances);
    return [prompt, `→ ${chances.indexOf(best)}`, paint("dim", `${percent(best)} sure`)];
  });
  const places = [
    ["files", counted(written, "episode"), `${dir}, in prime-rl's layout`],
    ["platform", counted(stored, "episode"), "a local emulator of the Prime Platform, now stopped"],
  ];
  const command = process.env.npm_lifecycle_event === "start" ? "npm start --" : "episodekit";
  const next = [
    [`stats ${dir}`, "the run's figures"],
    [`list ${dir}`, "a line for each episode"],
    [`diagnose ${dir}`, "what went wrong, and when"],
    [`view ${dir}`, "browse it in a web page"],
    ["--help", "every command"],
  ].map(([args, purpose = ""]) => [`${command} ${args}`, paint("dim", purpose)]);
  return [
    ...section("What it answers now", table(answers, "llr")),
    ...section("Where the episodes went", table(places, "lrl")),
    ...section("Try next", table(next, "ll")),
  ];
}
