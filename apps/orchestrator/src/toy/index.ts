import type { RunConfig } from "../config/schema.ts";
import type { TrainingBatch } from "../train/trainer.ts";
import { type Reply, serveModels } from "./endpoint.ts";
import { toyEnv, toyTasks } from "./env.ts";
import { judgeReply, ToyPolicy } from "./models.ts";

export interface Toy {
  /** A training run that takes a few seconds. Add a `dir` and `sinks`. */
  readonly config: RunConfig & Required<Pick<RunConfig, "train">>;
  /** For each task, the policy's chance of each digit at this moment. */
  beliefs(): { prompt: string; chances: number[] }[];
  close(): void;
}

export interface ToyOptions {
  /** The steps around which every other call of the judge fails, so that there is a trouble to find. */
  readonly outage?: readonly number[];
}

/** Starts a tiny policy and a fixed judge behind a local chat endpoint. It needs no key and no network. */
export async function startToy({ outage }: ToyOptions = {}): Promise<Toy> {
  const policy = new ToyPolicy();
  let [step, calls] = [1, 0];
  function judge(prompt: string): Reply {
    if (outage?.includes(step) && ++calls % 2 === 0) throw new Error("the judge is down for repairs");
    return { token: judgeReply(prompt), logprob: 0 };
  }
  function train(batch: TrainingBatch): void {
    policy.train(batch);
    step = batch.step + 1;
  }
  const endpoint = await serveModels(
    new Map<string, (prompt: string) => Reply>([
      ["toy-policy", (prompt) => policy.reply(prompt)],
      ["toy-judge", judge],
    ]),
  );
  const models = { judge: { name: "toy-judge", base_url: endpoint.url } };
  return {
    config: {
      name: "toy",
      model: { name: "toy-policy", base_url: endpoint.url },
      concurrency: 8,
      train: {
        env: [{ name: "sums", module: toyEnv, models, group_size: 4 }],
        trainer: () => ({ train }),
        max_steps: 12,
        batch_size: 48,
        // A policy that has learnt everything has no advantage but 0, and the toy should still reach its last step.
        filter_zero_advantages: false,
      },
    },
    beliefs: () => toyTasks.map(({ prompt }) => ({ prompt, chances: policy.chances(prompt) })),
    close: endpoint.close,
  };
}
