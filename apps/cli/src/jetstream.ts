import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { RunStatus } from "@episodekit/jetstream";
import type { SinkEntry } from "@episodekit/monitor";
import { printable } from "@episodekit/sink";
import { accountLines, counted } from "./accounts.ts";
import { StartError } from "./exit.ts";
import { fit, paint } from "./layout.ts";

const PACKAGE = "@episodekit/jetstream";

/** An optional peer: beside this command, or else in the user's project. */
export async function loadJetStream(): Promise<typeof import("@episodekit/jetstream")> {
  for (const parent of [import.meta.url, resolve("package.json")]) {
    try {
      return import(pathToFileURL(createRequire(parent).resolve(PACKAGE)).href);
    } catch (error) {
      if (Object(error).code !== "MODULE_NOT_FOUND") throw error;
    }
  }
  throw new StartError(`A spool on NATS needs ${PACKAGE}. Install it with: npm install ${PACKAGE}`);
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
