import { checkWebAssembly } from "@episodekit/utils";

let loading: ReturnType<typeof importLibraries> | undefined;

/** Arrow and the WebAssembly module take a third of a second to load, so that waits until a file is read or written. */
export function load() {
  loading ??= importLibraries();
  return loading;
}

async function importLibraries() {
  checkWebAssembly("Parquet");
  const [arrow, wasm] = await Promise.all([import("./arrow.ts"), import("parquet-wasm/node")]);
  return { ...arrow, wasm };
}

export type Wasm = Awaited<ReturnType<typeof load>>["wasm"];
