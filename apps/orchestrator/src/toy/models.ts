import { messageText } from "@episodekit/aggregates";
import { max, sum } from "../collections.ts";
import { Random } from "../random.ts";
import type { TrainingBatch } from "../train/trainer.ts";
import type { Reply } from "./endpoint.ts";

const DIGITS = 10;
const LEARNING_RATE = 0.4;

/** A softmax over the ten digits for each prompt. It knows no arithmetic: all it has is the advantages. */
export class ToyPolicy {
  readonly #logits = new Map<string, number[]>();
  readonly #random = new Random(1);

  /** The chance of each digit. */
  chances(prompt: string): number[] {
    const logits = this.#logitsOf(prompt);
    const weights = logits.map((logit) => Math.exp(logit - max(logits)));
    return weights.map((weight) => weight / sum(weights));
  }

  reply(prompt: string): Reply {
    const chances = this.chances(prompt);
    const digit = this.#random.weighted(chances);
    return { token: String(digit), logprob: Math.log(chances[digit] ?? 1) };
  }

  /** One step of REINFORCE: each reply's log-probability moves in proportion to its advantage. */
  train({ samples }: TrainingBatch): void {
    const updates = samples.map(({ messages, advantage }) => {
      const [prompt = "", reply] = messages.map(messageText);
      const steps = this.chances(prompt).map((chance, digit) => advantage * (Number(reply === `${digit}`) - chance));
      return { prompt, steps };
    });
    for (const { prompt, steps } of updates) {
      const logits = this.#logitsOf(prompt).map((logit, digit) => logit + LEARNING_RATE * (steps[digit] ?? 0));
      this.#logits.set(prompt, logits);
    }
  }

  #logitsOf(prompt: string): number[] {
    return this.#logits.get(prompt) ?? new Array(DIGITS).fill(0);
  }
}

/** The judge can add, and never changes. */
export function judgeReply(prompt: string): string {
  const [x = 0, y = 0, a, b] = prompt.match(/\d+/g)?.map(Number) ?? [];
  if (a === x + y) return b === x + y ? "Both" : "A";
  return b === x + y ? "B" : "Neither";
}
