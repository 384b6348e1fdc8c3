import * as z from "zod";
import { closed, integer, type MigrationTarget, tagged, texts } from "./refusal.ts";

const text = z.string().nullable();
const amount = z.number().nullable();

/** A hosted sandbox filters by host name or address range, and takes no scheme or path. */
const hosts = z.array(z.string().regex(/^(\*|(\*\.)?[a-z0-9.-]+(\/\d+)?(:[\d-]+)?)$/i));

const container = { image: z.string(), workdir: text, cpu: amount, memory: amount, gpu: text, disk: amount };
const hosted = { ...container, cpu: z.number(), memory: z.number(), disk: z.number(), allow: hosts, block: hosts };
const { gpu: _, ...withoutGpu } = hosted;

const prime = {
  ...hosted,
  region: text,
  labels: texts,
  checkpoint: text,
  idle_timeout: amount,
  creates_per_min: integer.nullable(),
};
const modal = { ...hosted, vm: z.boolean(), network_access: z.boolean(), region: text, creates_per_sec: amount };
const e2b = {
  ...withoutGpu,
  cpu: z.number().min(1),
  memory: z.number().min(0.125),
  disk: z.number().positive(),
  creates_per_sec: amount,
};

/** The field that breaks a rule between fields, if one does. */
function conflict({ type, allow = ["*"], block = [], network_access, vm, gpu }: Record<string, unknown>) {
  if (type === "custom") return undefined;
  if (type === "modal" && vm && gpu) return "vm";
  if (!Array.isArray(allow) || !Array.isArray(block)) return undefined;
  const allowsAll = allow.length === 1 && allow[0] === "*";
  const blocksAll = allow.length === 0 || block.includes("*");
  if (!blocksAll && block.length > 0 && (!allowsAll || type === "modal")) return "block";
  return type === "modal" && network_access === false && (blocksAll || !allowsAll) ? "network_access" : undefined;
}

function withoutConflict(schema: z.ZodType<Record<string, unknown>>) {
  return schema.check(({ value, issues }) => {
    const key = conflict(value);
    if (key) issues.push({ code: "custom", input: value, path: [key], message: "conflicts with another setting" });
  });
}

export const networkPolicy = withoutConflict(closed({ allow: texts, block: texts }));

const mounts = (source: z.ZodRawShape) =>
  z.record(z.string().regex(/^\/./), closed({ read_only: z.boolean() }).extend(source));

/** The sandbox that an agent asks for, which is its `config`, or the one that it got, which is its `info`. */
export function runtime(target: MigrationTarget, form: "config" | "info") {
  const got = (shape: z.ZodRawShape) => (form === "info" ? shape : {});
  const common = got({ id: text, borrowed: z.boolean() });
  const docker = { ...common, ...container, allow: texts, block: texts };
  const sandbox = { ...common, ...prime, ...got({ image_cached: z.boolean().nullable() }) };
  const others =
    target === "0.4.0"
      ? [
          tagged("docker", docker),
          tagged("prime", sandbox),
          tagged("podman", docker),
          tagged("apptainer", { ...common, ...container }),
          tagged("modal", { ...common, ...modal }),
          tagged("e2b", { ...common, ...e2b, ...got({ template: text }) }),
        ]
      : [
          tagged("docker", { ...docker, mounts: mounts({ source: z.string().startsWith("/") }) }),
          tagged("prime", { ...sandbox, mounts: mounts({ name: z.string().min(1) }) }),
          // Its other settings are the plugin's to check.
          tagged("custom", common).extend({ import_path: z.string() }).loose(),
        ];
  return withoutConflict(z.discriminatedUnion("type", [tagged("subprocess", common), ...others]));
}
