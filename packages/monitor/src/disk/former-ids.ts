import type { LoadedSink } from "../load/index.ts";
import { Layout } from "./layout.ts";
import { readProgress } from "./progress-file.ts";

/** The sinks, each under its `formerId` where the folder holds progress that it made under that key. */
export async function withFormerIds(dir: string, sinks: readonly LoadedSink[]): Promise<LoadedSink[]> {
  const layout = new Layout(dir);
  const keyed = sinks.map(async (loaded) => {
    const { id, formerId } = loaded;
    if (formerId === undefined || sinks.some((other) => other.id === formerId)) return loaded;
    const stored = await layout.sinks();
    if (stored.includes(id) || !stored.includes(formerId)) return loaded;
    const former = await readProgress(layout.sink(formerId));
    return former?.progress.state === undefined ? { ...loaded, id: formerId } : loaded;
  });
  return Promise.all(keyed);
}
