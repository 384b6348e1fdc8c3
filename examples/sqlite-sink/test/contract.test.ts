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
  function select(sql, run) {
    const db = new Database(file);
    const rows = db.prepare(sql).all([run.id]);
    db.close();
    return rows;
  }
  return {
    options: { file },
    read: (run) => select("SELECT record FROM episodes WHERE run_id = ?", run).map(({ record }) => record),
    readMetrics: (run) => select("SELECT step FROM metrics WHERE run_id = ?", run),
    close: () => rmSync(dir, { recursive: true }),
  };
}

for (const { name, run } of contractTests({ sink, destination })) test(name, run);
