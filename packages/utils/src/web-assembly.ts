declare const WebAssembly: { Memory: new (size: { initial: number }) => unknown };

/**
 * Throws, with the remedy, if this process cannot run WebAssembly. Node reserves 10 GB of address space for each instance.
 * Ask before loading a module: some load through `fetch`, whose own failure cannot be caught.
 */
export function checkWebAssembly(feature: string): void {
  try {
    new WebAssembly.Memory({ initial: 1 });
  } catch (cause) {
    const remedy = "Under `ulimit -v`, set NODE_OPTIONS=--disable-wasm-trap-handler";
    throw new Error(`${feature} needs WebAssembly, which cannot reserve its memory here. ${remedy}`, { cause });
  }
}
