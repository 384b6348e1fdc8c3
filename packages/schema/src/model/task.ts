import { isRecord } from "@episodekit/utils";
import * as z from "zod";
import { type Frozen, list, model, retired } from "./fields.ts";
import { message } from "./message.ts";

const seconds = z.number().nullish();

const artifact = model({
  source: z.string(),
  destination: z.string().nullish(),
  exclude: list(z.string()),
  required: z.boolean().default(true),
});

/** A field that verifiers declares since 0.4.0 or later. An older task may use the name for a value of its own. */
const declaredLater = (description: string) => z.unknown().optional().describe(description);

/** Whether a task has the `network` of verifiers 0.4.1, and not a value of its own under that name. */
export function hasNetworkPolicy({ network }: Readonly<Record<string, unknown>>): boolean {
  return isRecord(network) && ("allow" in network || "block" in network || Object.keys(network).length === 0);
}

/** Adding such a list to a task that has `network` would change its hash. */
const hostList = (...hosts: string[]) =>
  retired(
    z
      .array(z.string())
      .default(() => [...hosts])
      .describe("Up to verifiers 0.4.0. It is absent, and takes no default, in a task that has `network`."),
    hasNetworkPolicy,
  );

export const taskData = z
  .looseObject({
    // Not `z.int()`: some tasksets number their tasks by a 64-bit hash.
    idx: z
      .number()
      .refine(Number.isInteger, "expected an integer")
      .meta({ type: "integer" })
      .nullish()
      .describe("The task's position in its taskset."),
    id: declaredLater("The taskset's own identifier for the task."),
    name: z.string().nullish(),
    description: z.string().nullish(),
    prompt: z.union([z.string(), z.array(message)]).nullish(),
    system_prompt: z.string().nullish(),
    scoring: declaredLater("Where the task is scored, with what retries, and when that is skipped."),
    image: z.string().nullish().describe("The sandbox's container image."),
    workdir: z.string().nullish(),
    agent_user: declaredLater("The sandbox user that the agent runs as."),
    skills: declaredLater("Skill folders given to the agent."),
    network: declaredLater("What the sandbox may reach, as `allow` and `block`. It replaces the next two fields."),
    network_allow: hostList("*"),
    network_block: hostList(),
    artifacts: list(artifact).describe("Files to collect from the sandbox."),
    artifact_max_bytes: declaredLater("The most that the artifacts may weigh."),
    timeout: model({ setup: seconds, agent: seconds, finalize: seconds, scoring: seconds })
      .prefault({})
      .describe("Limits on each stage, in seconds."),
    resources: model({
      cpu: z.number().nullish(),
      memory: z.number().nullish(),
      gpu: z.string().nullish(),
      disk: z.number().nullish(),
    }).prefault({}),
  })
  .meta({
    id: "TaskData",
    description: "What defines a task. Its own keys, such as `answer`, follow the common ones.",
  });

export const task = model({
  type: z.string().describe("The name of the task's class."),
  data: taskData,
  key: z.string().nullish().describe("The task's stable identity: its hash, unless the taskset supplies one."),
  hash: z.string().nullish().describe("The SHA-256 of `data`, in Python's sorted JSON."),
}).meta({ id: "Task", description: "The task that was attempted." });

export interface TaskData extends Frozen<z.output<typeof taskData>> {}
export interface Task extends Frozen<z.output<typeof task>> {}
