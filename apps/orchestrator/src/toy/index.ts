import type { RunConfig } from "../config/schema.ts";
import { type Reply, serveModels } from "./endpoint.ts";
import { toyEnv } from "./env.ts";
import { judgeReply, ToyPolicy } from "./models.ts";

export interface Toy {
  /** A training run that takes a few seconds. Add a `dir` and `sinks`. */
  readonly config: RunConfig & Required<Pick<RunConfig, "train">>;
  close(): void;
}

/** Starts a tiny policy and a fixed judge behind a local chat endpoint. It needs no key and no network. */
export async function startToy(): Promise<Toy> {
  const policy = new ToyPolicy();
  const endpoint = await serveModels(
    new Map<string, (prompt: string) => Reply>([
      ["toy-policy", (prompt) => policy.reply(prompt)],
      ["toy-judge", (prompt) => ({ token: judgeReply(prompt), logprob: 0 })],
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
        trainer: () => ({ train: (batch) => policy.train(batch) }),
        max_steps: 12,
        batch_size: 48,
        // A policy that has learnt everything has no advantage but 0, and the toy should still reach its last step.
        filter_zero_advantages: false,
      },
    },
    close: endpoint.close,
  };
}
