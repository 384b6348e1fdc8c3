import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { RunStatus } from "@episodekit/jetstream";
import type { SinkEntry } from "@episodekit/monitor";
import { printable } from "@episodekit/sink";
import { accountLines } from "./accounts.ts";
import { StartError } from "./exit.ts";
import { fit, paint } from "./layout.ts";
import { counted } from "./output.ts";

const PACKAGE = "@episodekit/jetstream";

/** An optional peer: built in or beside this command, or else in the user's project. */
export async function loadJetStream(): Promise<typeof import("@episodekit/jetstream")> {
  const fromProject = () => import(pathToFileURL(createRequire(resolve("package.json")).resolve(PACKAGE)).href);
  for (const load of [() => import("@episodekit/jetstream"), fromProject]) {
    try {
      return await load();
    } catch (error) {
      if (!/MODULE_NOT_FOUND$/.test(Object(error).code) || !String(error).includes(`'${PACKAGE}'`)) throw error;
    }
  }
  const remedy = "In a clone of episodekit, this makes it: npm run package -- jetstream --out DIR";
  throw new StartError(`A spool on NATS needs ${PACKAGE}. ${remedy}`);
}

/** What `--spool` adds to a producer's sinks. */
export async function spoolSinks({ spool, name }: { spool?: string; name?: string }): Promise<SinkEntry[]> {
  return spool === undefined ? [] : [{ sink: (await loadJetStream()).jetstreamSink, options: { url: spool, name } }];
}

export function statusJson({ run, url, ...accounts }: RunStatus): string {
  return JSON.stringify({ name: run.name, spool: url, ...accounts });
}

export function statusText({ run, url, episodes, sinks, set_aside }: RunStatus): string {
  return [
    `${paint("bold", fit(run.name, 60))}: ${counted(episodes, "episode")}  ${paint("dim", url)}`,
    ...(sinks.length > 0 ? accountLines(sinks) : ["  no relay has taken it yet"]),
    ...set_aside.flatMap(({ sink, id, reason, bucket, object }) => [
      printable(`  set aside by ${sink}: ${id}: ${reason}`),
      paint("dim", printable(`    nats object get ${bucket} ${object}`)),
    ]),
  ].join("\n");
}
