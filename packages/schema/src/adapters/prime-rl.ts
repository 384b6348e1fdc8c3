import { membersOf } from "../exact/raw.ts";
import { keep } from "../legacy.ts";
import type { Adapter } from "./adapter.ts";
import { envelope, isBareTrace } from "./bare-trace.ts";
import { Fields } from "./fields.ts";
import { takeProvenance } from "./provenance.ts";
import { liftRun } from "./trace-run.ts";
import { label } from "./values.ts";

/** prime-rl 0.7 wrote one trace a line, with where it came from at the top level. */
export const primeRlColumns: Adapter = {
  id: "prime-rl-columns",
  applies: (record) => "env_name" in record && "kind" in record && isBareTrace(record),
  generation: () => "prime-rl-0.7",
  upgrade({ kind, env_name, group_id, policy_version, eval_step, ...trace }, context) {
    const columns = new Fields({ kind, env_name, group_id, policy_version, eval_step });
    const provenance = takeProvenance(columns, context);
    return envelope(keep(trace, columns.rest() ?? {}), provenance);
  },
};

/** prime-rl 0.8 put the same in `info`, where it stays. Lines that share an episode id are one episode. */
export const primeRlInfo: Adapter = {
  id: "prime-rl-info",
  applies: (record) =>
    isBareTrace(record) && ["env_name", "policy_version"].every((key) => key in membersOf(record.info)),
  generation: () => "prime-rl-0.8",
  upgrade(trace, context) {
    const { episode_id, env_name, group_id, policy_version } = membersOf(trace.info);
    const provenance = takeProvenance(new Fields({ env_name, group_id, policy_version }), context);
    const episode = envelope(trace, { ...provenance, id: label(episode_id) });
    return trace.run == null ? episode : liftRun(episode, context, policy_version);
  },
};
