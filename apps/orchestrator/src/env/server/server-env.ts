import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { describeProblem, type Episode } from "@episodekit/schema";
import { parseWireEpisode } from "@episodekit/schema/msgpack";
import { isRecord } from "@episodekit/utils";
import { systemClock } from "../../clock.ts";
import type { EnvConfig } from "../../config/schema.ts";
import { namedError } from "../../errors.ts";
import type { Environment, EpisodeRequest } from "../environment.ts";
import { Connection, importZeroMq } from "./connection.ts";
import { EpisodeAssembly } from "./deltas.ts";
import { parseTasks } from "./exported-tasks.ts";
import { exportTasks, type LaunchedServer, launchServer, type PythonSetup } from "./python.ts";

const START_TIMEOUT_MS = 600_000;
const START_NOTICE_MS = 10_000;

export interface ServerSetup extends Omit<PythonSetup, "verifiers"> {
  warn(message: string): void;
  /** Ends the run: the server that it launched has died. */
  fail(error: unknown): void;
}

/** A Python environment behind one or more of verifiers' env servers. With no address, it launches one. */
export async function openServerEnv(config: EnvConfig, setup: ServerSetup): Promise<Environment> {
  const zeromq = await importZeroMq();
  const python = config.verifiers && { ...setup, verifiers: config.verifiers };
  const tasks = await loadTasks(config, setup.cwd, python);

  let server: LaunchedServer | undefined;
  let closed = false;
  const connections: Connection[] = [];
  async function close() {
    closed = true;
    await Promise.all(connections.map((connection) => connection.close()));
    await server?.stop();
  }

  try {
    server = python && !config.address ? await launchServer(python) : undefined;
    void server?.ended.then((why) => closed || setup.fail(why));
    for (const address of server ? [server.address] : (config.address ?? [])) {
      connections.push(
        new Connection(zeromq, address, () => setup.warn(`The env server at ${address} has gone away.`)),
      );
    }
    await awaitHealth(connections, setup);
  } catch (error) {
    await close();
    throw error;
  }
  return {
    id: envId(config),
    tasks: [...tasks.keys()],
    run: (request, signal) => run(leastBusy(connections), runBody(request, tasks.get(request.task)), signal),
    close,
  };
}

async function loadTasks({ tasks, num_examples }: EnvConfig, cwd: string, python: PythonSetup | undefined) {
  if (tasks) return parseTasks(await readFile(resolve(cwd, tasks), "utf8"), tasks, num_examples);
  return parseTasks(python ? await exportTasks(python, num_examples) : "", "the exported tasks", num_examples);
}

/** As verifiers names it: the taskset's id, after the environment's if there is one. */
function envId({ name, verifiers }: EnvConfig): string {
  const { id, taskset } = verifiers?.config ?? {};
  return [id, isRecord(taskset) && taskset.id].filter(Boolean).join("+") || name;
}

/** Waits for the first server to answer. The others join when they are up. */
async function awaitHealth(connections: readonly Connection[], { signal, warn }: ServerSetup): Promise<void> {
  const addresses = connections.map(({ address }) => address).join(", ");
  const waiting = new AbortController();
  const timers = [
    systemClock.after(START_NOTICE_MS, () => warn(`Waiting for an env server at ${addresses}`)),
    systemClock.after(START_TIMEOUT_MS, () => waiting.abort(new Error(`no env server answered at ${addresses}`))),
  ];
  try {
    const either = AbortSignal.any([signal, waiting.signal]);
    await Promise.any(connections.map((connection) => connection.request("health", {}, either)));
  } catch (error) {
    throw (error as AggregateError).errors[0];
  } finally {
    waiting.abort();
    for (const cancel of timers) cancel();
  }
}

/** If every server is away, the request waits for one to return, until its deadline. */
function leastBusy(connections: readonly Connection[]): Connection {
  const up = connections.filter((connection) => connection.connected);
  return (up.length > 0 ? up : connections).reduce((best, other) => (other.load < best.load ? other : best));
}

async function run(connection: Connection, body: Record<string, unknown>, signal: AbortSignal): Promise<Episode> {
  const assembly = new EpisodeAssembly();
  const reply = await connection.request("run", body, signal, (delta) => assembly.apply(delta));
  const result = parseWireEpisode(reply.head ? assembly.finish(reply) : reply.episode);
  if (result.ok) return result.episode;
  throw namedError("EnvServerError", `The server's episode cannot be read: ${describeProblem(result.problem)}`);
}

function runBody({ model, cacheSalt }: EpisodeRequest, task_data: unknown) {
  const { name, base_url, headers, sampling } = model;
  // Left out, this would name the key of Prime's hosted inference, which must not go to another endpoint.
  const api_key_var = model.api_key_var ?? "EPISODEKIT_NO_API_KEY";
  const extra_body = { ...(isRecord(sampling.extra_body) && sampling.extra_body), cache_salt: cacheSalt };
  return {
    task_data,
    client: { type: "eval", ...model.client, base_url, api_key_var, headers },
    model: name,
    sampling: cacheSalt === undefined ? sampling : { ...sampling, extra_body },
  };
}
