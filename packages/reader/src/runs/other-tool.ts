import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { readSpan } from "../bytes/spans.ts";
import { otherToolOfBytes, otherToolOfRecord } from "../other-tools.ts";
import { readRecords } from "../records.ts";
import { tryParse } from "../values.ts";
import { runFile } from "./layout.ts";

const MAY_BE_LOG = /\.(jsonl?|ndjson|gz|zst|eval|pkl|pickle|pt)$/i;
const FOLDERS_TO_TRY = 100;
const FILES_TO_TRY = 32;

/** For a folder that holds no run, a sentence on the first file in it that another tool wrote, if there is one. */
export async function describeOtherTool(folder: string): Promise<string | undefined> {
  const folders = [folder];
  let tried = 0;
  for (const parent of folders) {
    for (const entry of await readdir(parent, { withFileTypes: true }).catch(() => [])) {
      const path = join(parent, entry.name);
      if (entry.name.startsWith(".")) continue;
      if (entry.isDirectory() && folders.length < FOLDERS_TO_TRY) folders.push(path);
      if (!entry.isFile() || !MAY_BE_LOG.test(path)) continue;
      const what = await identify(path).catch(() => undefined);
      if (what) return `${path} looks like ${what}.`;
      if (++tried === FILES_TO_TRY) return undefined;
    }
  }
  return undefined;
}

async function identify(path: string): Promise<string | undefined> {
  const binary = otherToolOfBytes(readSpan(path, 0, 256).toString("latin1"));
  if (binary) return binary;
  for await (const [first] of readRecords(runFile({ path, label: path }, ""), {})) {
    if (first) return otherToolOfRecord(tryParse(first.bytes));
  }
  return undefined;
}
