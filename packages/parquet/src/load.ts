/** Arrow and the WebAssembly module take a third of a second to load, so that waits until a file is read or written. */
export async function load() {
  const [arrow, wasm] = await Promise.all([import("./arrow.ts"), import("parquet-wasm/node")]);
  return { ...arrow, wasm };
}

export type Wasm = Awaited<ReturnType<typeof load>>["wasm"];
