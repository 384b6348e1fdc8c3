import { isRawObject, membersOf } from "../exact/raw.ts";
import type { Adapter } from "./adapter.ts";

/** A Platform sample carries its whole episode. Its other columns are derived from that, or describe the upload. */
export const nativeWrapper: Adapter = {
  id: "native-wrapper",
  applies: ({ traces, nodes, info }) =>
    !Array.isArray(traces) && !Array.isArray(nodes) && isRawObject(membersOf(info).native_wrapper),
  generation: () => "platform-sample",
  upgrade: ({ info }) => membersOf(membersOf(info).native_wrapper),
};
