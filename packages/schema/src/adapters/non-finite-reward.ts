import { isRawObject, mapMembers, numberOf, type RawObject } from "../exact/raw.ts";
import { onEachTrace } from "./adapter.ts";

const nonFinite = (value: unknown) => value === null || !Number.isFinite(numberOf(value) ?? 0);

/** Whether a reward's score or weight is NaN or infinite, or the null that Python writes for those. */
export const isUnscorable = (reward: unknown) =>
  isRawObject(reward) && (nonFinite(reward.score) || nonFinite(reward.weight));

/** Python writes a NaN score as null, and then refuses its own line. We read it as a reward that was not scored. */
export const nonFiniteReward = onEachTrace({
  id: "non-finite-reward",
  applies: ({ rewards }) => isRawObject(rewards) && Object.values(rewards).some(isUnscorable),
  upgrade: (trace) => ({
    ...trace,
    rewards: mapMembers(trace.rewards as RawObject, (reward) => (isUnscorable(reward) ? null : reward)),
  }),
});
