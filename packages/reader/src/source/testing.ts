import { deepStrictEqual, ok } from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { readRun } from "../read-run.ts";
import { findRuns } from "../runs/find-runs.ts";
import type { ReadItem } from "../types.ts";
import type { Source } from "./contract.ts";
import { claim } from "./find.ts";

export interface SourceContractOptions {
  readonly source: Source;
  /** A file or folder that the source reads without a problem. It is copied, and never changed. */
  readonly log: string;
}

export interface SourceContractTest {
  readonly name: string;
  /** Rejects, saying what went wrong, if the source breaks the rule. */
  run(): Promise<void>;
}

/** The rules of the contract as tests, for any runner: `for (const { name, run } of tests) test(name, run)`. */
export function contractTests({ source, log }: SourceContractOptions): SourceContractTest[] {
  async function read(path: string): Promise<ReadItem[]> {
    const items: ReadItem[] = [];
    for (const run of await findRuns(path, { sources: [source] })) {
      ok(run.source?.name === source.name, `${source.name} does not recognise ${run.label}`);
      for await (const item of readRun(run)) items.push(item);
    }
    return items;
  }
  const episodesOf = async (path: string) =>
    (await read(path)).flatMap((item) => (item.type === "episode" ? item.episode : []));

  const rules: Record<string, (copy: string, folder: string) => Promise<void>> = {
    "gives valid episodes, each with an id of its own": async () => {
      const problems = (await read(log)).filter((item) => item.type === "problem");
      deepStrictEqual(
        problems.map(({ file, line, path, message }) => `${file}:${line}: ${path} ${message}`),
        [],
      );
      const ids = (await episodesOf(log)).map(({ id }) => id);
      ok(ids.length > 0, "it gave no episode");
      ok(new Set(ids).size === ids.length, "two episodes have one id");
    },
    "gives the same episodes each time, wherever the log lies": async (copy) => {
      deepStrictEqual(await episodesOf(copy), await episodesOf(log));
    },
    "gives the same episodes after an editor has added CRLF and a byte order mark": async (copy) => {
      for (const path of filesAt(copy)) {
        const bytes = readFileSync(path);
        if (isUtf8(bytes) && !bytes.includes(0)) writeFileSync(path, `\ufeff${`${bytes}`.replace(/\r?\n/g, "\r\n")}`);
      }
      deepStrictEqual(await episodesOf(copy), await episodesOf(log));
    },
    "leaves the log as it was": async (copy, folder) => {
      const contents = () => filesAt(folder).map((path) => [path, readFileSync(path)]);
      const before = contents();
      await read(copy);
      deepStrictEqual(contents(), before);
    },
    "reports a file that was cut short, or loses nothing by it": async (copy) => {
      const whole = await episodesOf(copy);
      const [largest = copy] = filesAt(copy).sort((a, b) => statSync(b).size - statSync(a).size);
      writeFileSync(largest, readFileSync(largest).subarray(0, -20));
      const items = await read(copy).catch(() => undefined);
      const isReported = !items || items.some(({ type }) => type === "problem");
      ok(isReported || items.length === whole.length, "episodes went missing in silence");
    },
    "does not take what is not its own": async (_, folder) => {
      for (const [name, text] of Object.entries(STRANGERS)) {
        const path = join(folder, name);
        writeFileSync(path, text);
        ok(!(await claim({ path, label: name }, { sources: [source] })), `it took ${name}`);
      }
    },
  };

  return Object.entries(rules).map(([name, rule]) => ({
    name,
    async run() {
      const folder = mkdtempSync(join(tmpdir(), "episodekit-source-"));
      try {
        const copy = join(folder, basename(log));
        cpSync(log, copy, { recursive: true });
        await rule(copy, folder);
      } finally {
        rmSync(folder, { recursive: true, force: true });
      }
    },
  }));
}

const STRANGERS = {
  "empty.json": "",
  "null.json": "null",
  "settings.json": '{"theme":"dark"}',
  "episodes-of-ours.jsonl": '{"id":"e1","task":{"type":"Sum","data":{}},"traces":[]}\n',
  "picture.png": "\x89PNG\r\n\x1a\n\0\0",
};

const filesAt = (path: string): string[] =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];
