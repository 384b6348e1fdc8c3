import { isRawObject, membersOf, type RawObject } from "../exact/raw.ts";
import { keep } from "../legacy.ts";
import { onEachTrace } from "./adapter.ts";

const hasSwitch = (runtime: unknown): runtime is RawObject =>
  isRawObject(runtime) && runtime.type === "prime" && typeof runtime.network_access === "boolean";

function withLists({ network_access, ...runtime }: RawObject): RawObject {
  return network_access ? runtime : { ...runtime, allow: [], block: ["*"] };
}

const withRuntimeLists = (holder: RawObject) =>
  hasSwitch(holder.runtime) ? { ...holder, runtime: withLists(holder.runtime) } : holder;

/** A Prime sandbox had one switch for its network, where it now has lists of what is allowed and blocked. */
export const networkAccess = onEachTrace({
  id: "network-access",
  applies: ({ agent }) =>
    isRawObject(agent) && (hasSwitch(agent.runtime) || hasSwitch(membersOf(agent.config).runtime)),
  upgrade(trace) {
    const agent = membersOf(trace.agent);
    const { config } = agent;
    const { network_access } = [agent.runtime, membersOf(config).runtime].find(hasSwitch) ?? {};
    const upgraded = { ...withRuntimeLists(agent), config: isRawObject(config) ? withRuntimeLists(config) : config };
    return keep({ ...trace, agent: upgraded }, { network_access });
  },
});
