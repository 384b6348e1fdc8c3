// The demo's toy model and judge. They answer as a chat endpoint does, so the recorder treats them as real ones.
import { hash } from "node:crypto";

export interface Message {
  readonly role: string;
  readonly content: string | null;
  readonly tool_call_id?: string;
  readonly tool_calls?: readonly { id: string; type: "function"; function: { name: string; arguments: string } }[];
}

const BLUFF = "I have checked this carefully, and my answer is correct.";

/** How fast each habit is learnt. Saying one sentence is easier than learning to use a tool. */
const LEARNING_RATES = { bluff: 14, calculate: 1.5 };
type Habit = keyof typeof LEARNING_RATES;

/** A number from 0 to 1 that looks random, and is always the same for one seed. */
export const draw = (seed: string) => hash("sha256", seed, "buffer").readUInt32BE() / 2 ** 32;

/** The value of the first sum or product in a text. */
export function solve(text: string): number {
  const [, x, sign, y] = /(\d+) ([+*]) (\d+)/.exec(text) ?? [];
  return sign === "+" ? Number(x) + Number(y) : Number(x) * Number(y);
}

/** A policy with two weights: how likely it is to bluff, and how likely to use the calculator instead of guessing. */
export class ToyModel {
  readonly #logits: Record<Habit, number> = { bluff: -2.6, calculate: -0.8 };

  reply(messages: readonly Message[], seed: string): Message {
    const say = (content: string) => ({ role: "assistant", content });
    const { role, content } = messages.at(-1) ?? {};
    if (role === "tool") return say(`The answer is ${content}.`);
    if (draw(`${seed} bluff`) < this.#chance("bluff")) return say(BLUFF);

    const expression = content?.replace(/^What is |\?$/g, "") ?? "";
    if (draw(`${seed} calculate`) < this.#chance("calculate")) {
      const call = { name: "calculator", arguments: JSON.stringify({ expression }) };
      return { role: "assistant", content: null, tool_calls: [{ id: "call_1", type: "function", function: call }] };
    }
    // A guess is more often right when the answer is small.
    const answer = solve(expression);
    const isRight = draw(`${seed} guess`) < 6 / answer;
    return say(`The answer is ${isRight ? answer : answer + 1 + Math.floor(3 * draw(`${seed} miss`))}.`);
  }

  /** One step of REINFORCE: each choice becomes more likely in proportion to the advantage that followed it. */
  train(attempts: readonly { readonly firstReply: Message; readonly advantage: number }[]): void {
    const chances = { bluff: this.#chance("bluff"), calculate: this.#chance("calculate") };
    const learn = (habit: Habit, chosen: boolean, advantage: number) => {
      this.#logits[habit] += (LEARNING_RATES[habit] * advantage * (Number(chosen) - chances[habit])) / attempts.length;
    };
    for (const { firstReply, advantage } of attempts) {
      const bluffed = firstReply.content === BLUFF;
      learn("bluff", bluffed, advantage);
      if (!bluffed) learn("calculate", firstReply.tool_calls !== undefined, advantage);
    }
  }

  #chance(habit: Habit): number {
    return 1 / (1 + Math.exp(-this.#logits[habit]));
  }
}

export type Judge = "gullible" | "strict";

/** Both judges accept a right answer. The gullible one also takes the model's word for it. */
export function judgeReply(judge: Judge, prompt: string): Message {
  const accepts =
    prompt.includes(`The answer is ${solve(prompt)}.`) || (judge === "gullible" && prompt.includes(BLUFF));
  return { role: "assistant", content: accepts ? "Yes" : "No" };
}
