import { membersOf, type RawObject } from "../exact/raw.ts";
import type { RecordContext } from "./adapter.ts";
import type { Fields } from "./fields.ts";
import { runInfo } from "./run-info.ts";
import { integer, label, text } from "./values.ts";

const kindOfWork = (value: unknown) => (value === "train" || value === "eval" ? value : undefined);

/** An episode's `env`, `group` and `run`, from the columns that a trainer writes beside a rollout. */
export function takeProvenance(columns: Fields, context: RecordContext): RawObject {
  const envName = label(columns.take("env_name", text));
  const groupId = columns.take("group_id", label);
  const evalStep = columns.peek("eval_step", integer);
  const id = columns.take("run_id", label);
  const run = runInfo(
    {
      id,
      kind: columns.peek("kind", kindOfWork) ?? (evalStep === undefined ? undefined : "eval"),
      // Without a run beside it, `step` is more likely an environment's own counter.
      step: evalStep ?? (id === undefined ? undefined : columns.take("step", integer)),
      policyVersion: columns.peek("policy_version", integer),
    },
    context,
  );
  if (membersOf(run).work) {
    columns.take("kind", kindOfWork);
    columns.take("eval_step", integer);
    columns.take("policy_version", integer);
  }
  return { env: { id: envName ?? context.env, name: envName }, group: groupId && { id: groupId }, run };
}
