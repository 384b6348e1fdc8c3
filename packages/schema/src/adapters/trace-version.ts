import { membersOf, numberOf } from "../exact/raw.ts";
import { keep } from "../legacy.ts";
import { onEachTrace } from "./adapter.ts";

/** `version` rose to 4, and went back to 1 when `timing.generation` was renamed. A newer writer's own 2 stays. */
export const traceVersion = onEachTrace({
  id: "trace-version",
  applies: ({ version, timing }) => (numberOf(version) ?? 1) > 1 && membersOf(timing).generation != null,
  upgrade: (trace) => keep({ ...trace, version: 1 }, { version: trace.version }),
});
