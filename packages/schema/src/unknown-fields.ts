import { isRecord } from "@episodekit/utils";
import * as z from "zod";
import { membersOf } from "./exact/raw.ts";
import { sampling } from "./model/call.ts";
import { type Episode, episodeSchema } from "./model/episode.ts";
import { taskData } from "./model/task.ts";

/** Objects whose further keys are the user's own. */
const FREE_FORM = new Set<z.core.$ZodType>([taskData, sampling]);

/**
 * The path of each field of an episode that the model does not declare, once for each time that it occurs, such as
 * `traces[].nodes[].later`. Free-form data, such as `info` and a task's own keys, has none.
 */
export function unknownFields(episode: Episode): string[] {
  const found: string[] = [];
  visit(episodeSchema, episode, "", found);
  for (const { info } of episode.traces) found.push(...keptOfAnnotations(info));
  return found;
}

/** The reader keeps the unknown fields of prime-rl's annotations under `legacy.annotation`, and a branch's by its index. */
function keptOfAnnotations({ legacy }: Episode["traces"][number]["info"]): string[] {
  const { branches, ...others } = membersOf(membersOf(legacy).annotation);
  const ofBranches = Object.values(membersOf(branches)).flatMap((branch) => Object.keys(membersOf(branch)));
  const names = [...Object.keys(others), ...ofBranches.map((key) => `branches.*.${key}`)];
  return names.map((name) => `traces[].info.legacy.annotation.${name}`);
}

function visit(schema: z.core.$ZodType, value: unknown, path: string, found: string[]): void {
  if (typeof value !== "object" || value === null) return;
  const { def } = schema._zod;
  if ("innerType" in def) {
    visit(def.innerType as z.core.$ZodType, value, path, found);
  } else if (schema instanceof z.ZodUnion) {
    for (const option of schema.options) visit(option, value, path, found);
  } else if (schema instanceof z.ZodArray && schema.element instanceof z.ZodObject && Array.isArray(value)) {
    for (const item of value) visit(schema.element, item, `${path}[]`, found);
  } else if (schema instanceof z.ZodRecord) {
    for (const member of Object.values(value)) visit(schema.valueType, member, `${path}.*`, found);
  } else if (schema instanceof z.ZodObject && isRecord(value)) {
    for (const [key, member] of Object.entries(value)) {
      const at = path ? `${path}.${key}` : key;
      if (Object.hasOwn(schema.shape, key)) visit(schema.shape[key], member, at, found);
      else if (!FREE_FORM.has(schema)) found.push(at);
    }
  }
}
