import { membersOf, merge, type RawObject } from "../exact/raw.ts";
import { onEachTrace } from "./adapter.ts";

export const isOk = ({ ok, errors }: RawObject) => ok ?? !(Array.isArray(errors) && errors.length > 0);

/** Before `ok` was stored, a trace was ok if it had no error. In a trace with an agent's config it defaults to false. */
export const traceOk = onEachTrace({
  id: "trace-ok",
  applies: ({ ok, agent }) => ok == null && membersOf(agent).config == null,
  upgrade: (trace) => merge(trace, { ok: isOk(trace) }),
});
