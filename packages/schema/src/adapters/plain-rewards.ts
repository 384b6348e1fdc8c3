import { isRawObject, mapMembers, numberOf, type RawObject } from "../exact/raw.ts";
import { onEachTrace } from "./adapter.ts";

const isPlain = (reward: unknown) => numberOf(reward) !== undefined;

/** A reward was one number, already weighted. The raw score was never stored. */
export const plainRewards = onEachTrace({
  id: "plain-rewards",
  applies: ({ rewards }) => isRawObject(rewards) && Object.values(rewards).some(isPlain),
  upgrade: (trace) => ({
    ...trace,
    rewards: mapMembers(trace.rewards as RawObject, (score) => (isPlain(score) ? { score, weight: 1 } : score)),
  }),
});
