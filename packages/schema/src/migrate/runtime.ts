import * as z from "zod";
import { integer, tagged, texts } from "./refusal.ts";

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
  if (type === "modal" && vm && gpu) return "vm";
  if (!Array.isArray(allow) || !Array.isArray(block)) return undefined;
  const allowsAll = allow.length === 1 && allow[0] === "*";
  const blocksAll = allow.length === 0 || block.includes("*");
  if (!blocksAll && block.length > 0 && (!allowsAll || type === "modal")) return "block";
  return type === "modal" && network_access === false && (blocksAll || !allowsAll) ? "network_access" : undefined;
}

function runtimes(common: z.ZodRawShape, more: { prime?: z.ZodRawShape; e2b?: z.ZodRawShape } = {}) {
  return z
    .discriminatedUnion("type", [
      tagged("subprocess", common),
      tagged("apptainer", { ...common, ...container }),
      tagged("docker", { ...common, ...container, allow: texts, block: texts }),
      tagged("podman", { ...common, ...container, allow: texts, block: texts }),
      tagged("prime", { ...common, ...prime, ...more.prime }),
      tagged("modal", { ...common, ...modal }),
      tagged("e2b", { ...common, ...e2b, ...more.e2b }),
    ])
    .check(({ value, issues }) => {
      const key = conflict(value);
      if (key) issues.push({ code: "custom", input: value, path: [key], message: "conflicts with another setting" });
    });
}

/** The sandbox that an agent asks for. */
export const runtimeConfig = runtimes({});

/** The sandbox that it got. */
export const runtimeInfo = runtimes(
  { id: text, borrowed: z.boolean() },
  { prime: { image_cached: z.boolean().nullable() }, e2b: { template: text } },
);
