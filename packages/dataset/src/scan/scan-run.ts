import { setImmediate } from "node:timers/promises";
import type { SavedRun } from "@episodekit/reader";
import { type Chunks, openFiles, Reading, type RunConfig, readConfig } from "@episodekit/reader/internal";
import { RunIndex } from "../cache/run-index.ts";
import type { Storage } from "../cache/storage.ts";
import { Block, toEntry } from "./block.ts";
import { Claims } from "./claims.ts";
import type { ScanContext } from "./context.ts";
import { FileScan } from "./file-scan.ts";
import { fileUpdates } from "./update-files.ts";

/** One run's blocks, in the order of the reader's `readRun`: updates are filed, episodes claim them, orphans remain. */
export async function* scanRun<Value>(
  run: SavedRun,
  storage: Storage | undefined,
  context: ScanContext<Value>,
): AsyncGenerator<Block<Value>> {
  const { job, occurrences, signal } = context;
  const config = await readConfig(run);
  if (config.problem) yield new Block(config.problem.file, { items: [config.problem] });
  const { files, chunks } = await openFiles(run, signal);
  const index = storage && (await RunIndex.open(storage, config, files));
  const reading = new Reading(config.context, { lazy: !job.exact, occurrences });
  const shared = { ...context, run, reading, claims: new Claims(reading, occurrences) };
  try {
    for (const file of files.filter(({ role }) => role !== "episodes")) {
      for await (const items of fileUpdates(file, index?.of(file), shared)) yield new Block(file.label, { items });
    }
    const episodeFiles = files.filter(({ role }) => role === "episodes");
    const scans = episodeFiles.map((file) => new FileScan(file, index?.of(file), shared));
    yield* inOrder(scans, { ...shared, config, chunks });

    for (const [, updates] of reading.updates.unclaimed()) {
      for (const item of await reading.assembleOrphans(updates)) {
        const items = [item.type === "problem" ? item : toEntry(item, 0, job.map(item, run))];
        yield new Block(item.file, { items });
      }
    }
  } finally {
    index?.save();
    await reading.close();
  }
}

type Shared<Value> = ScanContext<Value> & { run: SavedRun; claims: Claims; config: RunConfig; chunks?: Chunks };

/** A part of a file's scan that must take its turn, and whose work may have begun on a worker. */
interface Step<Value> {
  readonly scan: FileScan<Value>;
  /** How many steps may queue up behind it. It falls to 0 once its worker is done. */
  ahead: number;
  run(): AsyncIterable<Block<Value>>;
}

/** Runs the steps in order, while later ones, even of later files, are under way on workers. */
async function* inOrder<Value>(scans: readonly FileScan<Value>[], shared: Shared<Value>): AsyncGenerator<Block<Value>> {
  const queue: Step<Value>[] = [];
  async function* runNext() {
    const step = queue.shift();
    if (step && !step.scan.superseded) yield* step.run();
  }
  for await (const step of stepsOf(scans, shared)) {
    queue.push(step);
    while (queue[0] && queue.length > queue[0].ahead) yield* runNext();
  }
  while (queue.length > 0) yield* runNext();
}

async function* stepsOf<Value>(scans: readonly FileScan<Value>[], shared: Shared<Value>): AsyncGenerator<Step<Value>> {
  const { claims, config, chunks } = shared;
  const run = { path: shared.run.path, name: shared.run.name, model: shared.run.model };
  for (const scan of scans) {
    async function* replay() {
      const rescan = yield* scan.replay();
      if (rescan) yield* inOrder([rescan], shared);
    }
    yield { scan, ahead: 0, run: replay };

    for await (const { records, size } of scan.batches(chunks)) {
      const threads = scan.waiting || chunks ? undefined : await shared.parallelism(size);
      const guessed = threads?.start({ run, context: config.context, records, updates: await claims.foresee(records) });
      const step = { scan, ahead: threads?.ahead ?? 0, run: () => scan.add(records, size, guessed) };
      const onDone = () => {
        step.ahead = 0;
      };
      guessed?.then(onDone, onDone);
      // Lets the workers' messages out and in.
      if (guessed) await setImmediate();
      yield step;
    }
    yield { scan, ahead: 0, run: () => scan.end() };
  }
}
