// Every collaborator of the monitor throws, at random, and the host must notice nothing but warnings and counts.
import * as fs from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { inspect } from "node:util";
import { stringifyEpisode, toEpisode } from "@episodekit/schema";
import { scratch } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { ids, idsOf, episode as withoutNote } from "../test/helpers.ts";
import { createMonitor } from "./index.ts";

const SECRET = "s3cret-0123456789";
const EPISODES = 6;
const RUNS = Number(process.env.RUNS ?? 30);
const PARTS = ["redactor", "sink", "spool", "logger", "clock", "iterable", "getter"];

const faults = vi.hoisted(() => ({ at() {} }));

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  const failing = ["open", "stat", "rm", "mkdir", "readFile", "writeFile", "readdir", "rename"].map((name) => [
    name,
    async (...args) => faults.at("spool") ?? real[name](...args),
  ]);
  return { ...real, ...Object.fromEntries(failing) };
});

function revoked() {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  return proxy;
}

const THROWN = {
  error: () => new Error(`failed near ${SECRET}`),
  fatal: () => Object.assign(new Error(SECRET), { kind: "fatal" }),
  retry: () => ({ kind: "retry", retryAfterMs: Number.NaN, cause: new Error(SECRET) }),
  missing: () => Object.assign(new Error("ENOENT"), { code: "ENOENT" }),
  nothing: () => undefined,
  symbol: () => Symbol("thrown"),
  bare: () => Object.create(null),
  revoked,
};

/** An object of which any read may throw. */
const trapped = (part, object) =>
  new Proxy(object, {
    get: (target, key) => faults.at(part) ?? Reflect.get(target, key),
    has: (target, key) => faults.at(part) ?? Reflect.has(target, key),
    ownKeys: (target) => faults.at(part) ?? Reflect.ownKeys(target),
  });

const episode = (n) => toEpisode({ ...withoutNote(n), note: SECRET });
const plain = (n) => trapped("getter", JSON.parse(stringifyEpisode(episode(n))));

function* list(from) {
  for (let n = from; n < EPISODES; n++) yield faults.at("iterable") ?? plain(n);
}

async function* stream(from) {
  for (let n = from; n < EPISODES; n++) yield faults.at("iterable") ?? episode(n);
}

const limits = (more) => trapped("getter", { deadlineMs: 20, signal: new AbortController().signal, ...more });

const CALLS = {
  one: (monitor, n) => monitor.log(plain(n), trapped("getter", { step: n })),
  array: (monitor, n) => monitor.log(trapped("iterable", [plain(n), episode(0)])),
  list: (monitor, n) => monitor.log(list(n)),
  stream: (monitor, n) => monitor.log(stream(n)),
  metrics: (monitor, n) => monitor.logMetrics(trapped("getter", { loss: n }), trapped("getter", { step: n })),
  flush: (monitor) => monitor.flush(limits()),
  nonsense: (monitor, n) => monitor[["flush", "drain", "finish"][n % 3]]({ deadlineMs: revoked(), signal: revoked() }),
  finish: (monitor) => monitor.finish(limits({ error: trapped("getter", new Error(SECRET)) })),
  drain: (monitor) => monitor.drain(limits()),
  restart: (monitor) => monitor.restart(),
  report: (monitor) => monitor.report(),
};

function unreliableSink(stored) {
  const write = async (batch) => {
    faults.at("sink");
    if (batch.type === "episodes") for (const id of idsOf(batch)) stored.add(id);
    return trapped("sink", { state: trapped("sink", {}) });
  };
  const open = ({ save, warn }) => {
    faults.at("sink");
    void save(trapped("sink", {}));
    warn(trapped("sink", new Error(SECRET)));
    const done = () => faults.at("sink") ?? trapped("sink", { url: "memory:" });
    return trapped("sink", { write, writeMetrics: done, finish: done, close: done });
  };
  return trapped("sink", { apiVersion: 1, name: "unreliable", batching: { lingerMs: 0, maxEpisodes: 2 }, open });
}

class UnreliablePattern extends RegExp {
  get source() {
    return faults.at("redactor") ?? super.source;
  }
}

/** Makes open files and the clock throw, the clock for the monitor's own code alone. */
async function hookBuiltins() {
  const handle = await fs.open(import.meta.filename);
  await handle.close();
  const hook = (object, name, before) => {
    const real = object[name];
    object[name] = function (...args) {
      return before() ?? real.apply(this, args);
    };
    onTestFinished(() => void Reflect.set(object, name, real));
  };
  for (const name of ["read", "write", "datasync", "truncate"]) {
    hook(Object.getPrototypeOf(handle), name, () => {
      try {
        return faults.at("spool");
      } catch (error) {
        return Promise.reject(error);
      }
    });
  }
  const isMonitor = () => /monitor\/src\/(?!.*\.test\.)/.test(new Error().stack.split("\n")[5]);
  hook(Date, "now", () => faults.at("clock", isMonitor));
}

const scenario = fc.record({
  parts: fc.subarray(PARTS, { minLength: 1 }),
  throws: fc.array(fc.option(fc.constantFrom(...Object.keys(THROWN)), { freq: 2 }), { minLength: 1, maxLength: 5 }),
  /** How many calls succeed before the throws come round again. */
  calm: fc.nat(20),
  calls: fc.array(fc.tuple(fc.constantFrom(...Object.keys(CALLS)), fc.nat(EPISODES - 1), fc.boolean()), {
    minLength: 3,
    maxLength: 8,
  }),
  whenFull: fc.constantFrom("drop", "wait"),
});

test("nothing that a collaborator throws reaches the host, shows a secret, or spoils the run", {
  timeout: RUNS * 2000,
}, async () => {
  await hookBuiltins();
  const thrownBy = new Set();

  async function run({ parts, throws, calm, calls, whenFull }) {
    const [stored, warnings] = [new Set(), []];
    const options = {
      dir: scratch(),
      sinks: [{ sink: unreliableSink(stored), id: "unreliable" }],
      redact: { secrets: [SECRET, new UnreliablePattern("x{99}")], hook: (one) => faults.at("redactor") ?? one },
      backoff: { initialMs: 1, maxMs: 2 },
      deadlineMs: 20,
      whenFull,
      onWarning(warning) {
        const reject = async () => faults.at("logger");
        return warnings.push(warning) % 2 ? faults.at("logger") : reject();
      },
    };
    const monitor = await createMonitor(options);
    const counts = Object.fromEntries(parts.map((part) => [part, 0]));
    faults.at = (part, applies = () => true) => {
      if (!parts.includes(part) || !applies()) return;
      const thrown = throws[counts[part]++ % (throws.length + calm)];
      if (!thrown) return;
      thrownBy.add(part);
      throw THROWN[thrown]();
    };
    try {
      const results = [];
      for (const [name, n, awaited] of calls) {
        results.push(CALLS[name](monitor, n));
        if (awaited) await results.at(-1);
      }
      await Promise.all([...results, monitor.close(limits())]);
    } finally {
      faults.at = () => {};
    }
    expect(inspect(warnings, { depth: 9 })).not.toContain(SECRET);

    // A process whose disk failed as it closed leaves its lock, which goes with the process.
    for (const name of await fs.readdir(options.dir)) if (/^lock-/.test(name)) await fs.rm(`${options.dir}/${name}`);
    const healthy = await createMonitor({ ...options, deadlineMs: 30_000 });
    await healthy.log(ids(0, EPISODES).map((_, n) => episode(n)));
    const { sinks } = await healthy.finish();
    expect(sinks).toMatchObject([{ delivered: EPISODES, pending: 0, dropped: 0, finished: true }]);
    expect([...stored].sort()).toEqual(ids(0, EPISODES));
    // The test runner fails on any unhandled rejection, which Node reports a turn later.
    await setImmediate();
  }

  await fc.assert(fc.asyncProperty(scenario, run), {
    seed: 16,
    numRuns: RUNS,
    endOnFailure: true,
  });
  expect([...thrownBy].sort()).toEqual(PARTS.toSorted());
});
