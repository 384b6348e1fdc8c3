import { expect, test } from "vitest";
import { hasText, hasToolCalls, isToolMessage } from "./index.ts";

const call = { id: "c1", name: "add", arguments: "{}" };

test.each([
  [{ role: "user", content: "" }, [hasText]],
  [{ role: "user", content: [{ type: "text", text: "hi" }] }, []],
  [{ role: "assistant", content: null, tool_calls: [call] }, [hasToolCalls]],
  [{ role: "assistant", content: "4", tool_calls: [] }, [hasText]],
  [{ role: "tool", content: "4", tool_call_id: "c1" }, [hasText, isToolMessage]],
  [{ role: "tool" }, []],
  [{ role: "critic", tool_calls: [call], tool_call_id: "c1" }, []],
])("the guards that %j passes", (message, passed) => {
  expect([hasText, hasToolCalls, isToolMessage].filter((guard) => guard(message))).toEqual(passed);
});
