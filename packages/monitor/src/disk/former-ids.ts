import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { LoadedSink } from "../load/index.ts";
import { FILE_MODE, ifPresent } from "./files.ts";
import { Layout } from "./layout.ts";
import { readProgress } from "./progress-file.ts";
import { withProjectId } from "./project-keys.ts";

/** The sinks, each under an earlier key where the folder holds progress that it made under that key. */
export async function withFormerIds(dir: string, sinks: readonly LoadedSink[]): Promise<LoadedSink[]> {
  const layout = new Layout(dir);
  const unused = (await layout.sinks()).filter((id) => !sinks.some((loaded) => loaded.id === id));
  const keyed = sinks.map(async (loaded) => {
    if (loaded.projectKey !== undefined) return withProjectId(layout, loaded);
    if (unused.length === 0 || (await readProgress(layout.sink(loaded.id)))) return loaded;
    const id = (await findByFormerId(layout, loaded, unused)) ?? (await findByIdWithSecrets(layout, loaded, unused));
    return id === undefined ? loaded : { ...loaded, id };
  });
  return Promise.all(keyed);
}

async function findByFormerId(layout: Layout, { formerId }: LoadedSink, stored: readonly string[]) {
  if (formerId === undefined || !stored.includes(formerId)) return undefined;
  return (await readProgress(layout.sink(formerId)))?.progress.state === undefined ? formerId : undefined;
}

/** The key with secrets cannot be worked out once a token is rotated, so the present key is noted beside its progress. */
async function findByIdWithSecrets(layout: Layout, { id, idWithSecrets }: LoadedSink, stored: readonly string[]) {
  if (idWithSecrets === undefined) return undefined;
  const alias = (sink: string) => join(layout.sink(sink), "alias");
  for (const sink of stored) if ((await ifPresent(readFile(alias(sink), "utf8"))) === id) return sink;
  if (!stored.includes(idWithSecrets)) return undefined;
  await writeFile(alias(idWithSecrets), id, { mode: FILE_MODE, flush: true });
  return idWithSecrets;
}
