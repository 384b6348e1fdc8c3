import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { contractTests } from "@episodekit/sink/testing";
import Database from "libsql";
import { test } from "vitest";
import sink from "../src/index.ts";

function destination() {
  const dir = mkdtempSync(join(tmpdir(), "sqlite-sink-"));
  const file = join(dir, "runs.db");
  return {
    options: { file },
    read() {
      const db = new Database(file);
      const rows = db.prepare("SELECT record FROM episodes").all();
      db.close();
      return rows.map(({ record }) => JSON.parse(record));
    },
    close: () => rmSync(dir, { recursive: true }),
  };
}

for (const { name, run } of contractTests({ sink, destination })) test(name, run);
