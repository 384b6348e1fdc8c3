import type { Sink } from "@episodekit/sink";
import { isRecord } from "@episodekit/utils";

const SHAPE = '{ apiVersion: 1, name: "my-sink", open() { ... } }';

/** The sink that a module exports by default. Throws, with the remedy, if it is not one that we can drive. */
export function exportedSink(module: unknown): Sink {
  let value = module;
  // CommonJS compiled from `export default` wraps it once more.
  for (let depth = 0; depth < 2 && isRecord(value) && !("open" in value) && "default" in value; depth++) {
    value = value.default;
  }
  if (value === module && isRecord(module) && !("open" in module)) {
    const named = Object.entries(module).find(([, member]) => isRecord(member) && "open" in member)?.[0];
    throw new Error(`the module has no default export. Add: export default ${named ?? SHAPE}`);
  }
  return checkedSink(value);
}

export function checkedSink(value: unknown): Sink {
  if (typeof value === "function") throw new Error(`expected a sink, not a function or class. A sink is ${SHAPE}`);
  if (!isRecord(value) || typeof value.open !== "function") {
    throw new Error(`expected a sink, which has an open method: ${SHAPE}`);
  }
  const { apiVersion, name, options } = value;
  if (typeof apiVersion === "number" && apiVersion > 1) {
    throw new Error(`the sink needs apiVersion ${apiVersion}, and this episodekit has 1. Upgrade episodekit`);
  }
  if (apiVersion !== 1) throw new Error("the sink states no known apiVersion. Add apiVersion: 1, or use defineSink");
  if (typeof name !== "string" || name === "") throw new Error('the sink has no name. Add name: "my-sink"');
  // A schema may be a function, as arktype's are.
  if (options !== undefined && typeof Object(options)["~standard"]?.validate !== "function") {
    throw new Error("the sink's options are not a Standard Schema. Use zod, valibot or arktype, or leave them out");
  }
  return value as unknown as Sink;
}
