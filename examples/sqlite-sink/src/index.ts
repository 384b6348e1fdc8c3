import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { reward, summaryTrace } from "@episodekit/aggregates";
import { defineSink, type EpisodeBatch, type MetricsBatch, SinkError } from "@episodekit/sink";
import Database from "libsql";
import * as z from "zod";

// The primary keys are what makes delivery exactly-once: a resent batch inserts nothing.
const SCHEMA = `
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  CREATE TABLE IF NOT EXISTS runs (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL, model TEXT, status TEXT NOT NULL, summary TEXT
  );
  CREATE TABLE IF NOT EXISTS episodes (
    run_id TEXT NOT NULL, id TEXT NOT NULL, kind TEXT NOT NULL, step INTEGER, env TEXT NOT NULL,
    ok INTEGER NOT NULL, reward REAL, record TEXT NOT NULL,
    PRIMARY KEY (run_id, id)
  );
  CREATE TABLE IF NOT EXISTS metrics (
    run_id TEXT NOT NULL, batch_id TEXT NOT NULL, step INTEGER, time REAL NOT NULL, name TEXT NOT NULL, value REAL,
    PRIMARY KEY (batch_id, name)
  );`;

export default defineSink({
  name: "sqlite",
  options: z.strictObject({ file: z.string("expected the database's path, as in file=runs.db").min(1) }),
  destination: ({ file }) => ({ file: resolve(file) }),
  // SQLite blocks the thread while it writes, so batches are small.
  batching: { maxBytes: 1024 * 1024 },

  open({ run, options }) {
    const file = resolve(options.file);
    const db = connect(file);
    const insertAll = db.transaction((sql: string, rows: unknown[][]) => {
      const insert = db.prepare(sql);
      for (const row of rows) insert.run([run.id, ...row]);
    });
    insertAll("INSERT INTO runs VALUES (?, ?, ?, ?, 'running', NULL) ON CONFLICT DO UPDATE SET status = 'running'", [
      [run.name, run.kind, run.model ?? null],
    ]);

    return {
      // Whatever this throws, such as "database is locked", makes the monitor send the batch again later.
      async write(batch) {
        if (batch.type === "metrics") {
          insertAll("INSERT INTO metrics VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", metricRows(batch));
        } else {
          insertAll("INSERT INTO episodes VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", episodeRows(batch));
        }
      },
      async finish({ status, summary }) {
        db.prepare("UPDATE runs SET status = ?, summary = ? WHERE id = ?").run(status, JSON.stringify(summary), run.id);
        return { url: pathToFileURL(file).href };
      },
      async close() {
        db.close();
      },
    };
  },
});

function connect(file: string) {
  try {
    const db = new Database(file);
    db.exec(SCHEMA);
    return db;
  } catch (cause) {
    const { message } = cause as Error;
    // Another writer will finish. Anything else, such as a missing folder, needs a person.
    throw new SinkError(message.includes("locked") ? "retry" : "fatal", `cannot open ${file}: ${message}`, { cause });
  }
}

function episodeRows(batch: EpisodeBatch) {
  // Unlike JSON.stringify, jsonl() keeps numbers as they were written, such as 1.0 and 64-bit integers.
  const records = new TextDecoder().decode(batch.jsonl()).split("\n");
  return batch.episodes.map((episode, index) => {
    const trace = summaryTrace(episode);
    const score = trace ? reward(trace) : null;
    return [episode.id, batch.kind, batch.step ?? null, episode.env.id, Number(episode.ok), score, records[index]];
  });
}

function metricRows({ id, step, time, values }: MetricsBatch) {
  return Object.entries(values).map(([name, value]) => [id, step ?? null, time, name, value]);
}
