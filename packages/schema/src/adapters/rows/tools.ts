import { mapList } from "@episodekit/utils";
import { isRawObject, membersOf, merge, type RawObject } from "../../exact/raw.ts";
import { tool } from "../../model/message.ts";
import type { Fields } from "../fields.ts";
import { decoded, fitting } from "../values.ts";

/** OpenAI's layout nests a tool's fields under `function`. */
function flatten(item: unknown): unknown {
  const { function: nested, ...outer } = membersOf(item);
  return isRawObject(nested) ? merge(outer, nested) : item;
}

function readTools(value: unknown): unknown[] | undefined {
  const list = decoded(value);
  const tools = Array.isArray(list) ? mapList(list, flatten) : undefined;
  return tools?.every(fitting(tool)) ? tools : undefined;
}

/** The tools that were offered. The earliest rows have them in `info`, where they also stay. */
export function takeTools(columns: Fields, info: RawObject): unknown[] | undefined {
  return columns.take("tool_defs", readTools) ?? columns.take("oai_tools", readTools) ?? readTools(info.oai_tools);
}
