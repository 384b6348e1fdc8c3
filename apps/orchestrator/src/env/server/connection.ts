import { randomUUID } from "node:crypto";
import { decodeMsgpack, encodeMsgpack } from "@episodekit/schema/msgpack";
import { errorMessage, isRecord } from "@episodekit/utils";
import type { Dealer } from "zeromq";
import { SERVER_LOST } from "../../dispatch/failures.ts";
import { namedError } from "../../errors.ts";
import { unlessAborted } from "../../waiting.ts";

type Body = Readonly<Record<string, unknown>>;
type ZeroMq = typeof import("zeromq");

interface Pending {
  onDelta?(delta: Body): void;
  resolve(reply: Body): void;
  reject(error: unknown): void;
}

/** The wheel has no zeromq, and its user has no way to add it. */
const WITHOUT_ENV_SERVERS = `episodekit from pip cannot run a verifiers environment itself. Run it with verifiers, and deliver its episodes as they come:
  episodekit watch outputs --sink file,dir=copy -- vf-eval my-taskset --no-push`;

export async function importZeroMq(): Promise<ZeroMq> {
  try {
    return await import("zeromq");
  } catch (cause) {
    if (process.env.EPISODEKIT_WHEEL) throw new Error(WITHOUT_ENV_SERVERS, { cause });
    const remedy = "Install it beside episodekit: npm install zeromq";
    throw new Error(
      `an env server is reached through zeromq, which failed to load. ${remedy}\n${errorMessage(cause)}`,
      {
        cause,
      },
    );
  }
}

/** Requests to one env server. Replies come in any order, as `[id, body]` or, after any deltas, `[id, "reply", body]`. */
export class Connection {
  readonly address: string;
  /** False while the server is away. ZeroMQ keeps dialling, and holds what is sent meanwhile. */
  connected = false;
  readonly #socket: Dealer;
  readonly #pending = new Map<string, Pending>();
  /** The socket throws if two sends overlap. */
  #sending = Promise.resolve();

  constructor({ Dealer }: ZeroMq, address: string, onLost: () => void) {
    this.address = address;
    // Heartbeats are answered by ZeroMQ's own thread, so they find a lost machine and never a busy Python.
    const heartbeats = { heartbeatInterval: 5000, heartbeatTimeout: 30_000 };
    this.#socket = new Dealer({ linger: 0, sendHighWaterMark: 0, receiveHighWaterMark: 0, ...heartbeats });
    this.#socket.events.on("handshake", () => {
      this.connected = true;
    });
    this.#socket.events.on("disconnect", () => {
      if (!this.connected || this.#socket.closed) return;
      this.connected = false;
      onLost();
      this.#rejectAll(namedError(SERVER_LOST, `The connection to ${address} was lost.`));
    });
    this.#socket.connect(address);
    this.#receive().catch((error) => this.#rejectAll(error));
  }

  /** How many requests await their reply. */
  get load(): number {
    return this.#pending.size;
  }

  /** Resolves to a successful reply. If `signal` aborts a run, the server is told, and its late reply is ignored. */
  async request(
    method: "health" | "run",
    body: Body,
    signal: AbortSignal,
    onDelta?: Pending["onDelta"],
  ): Promise<Body> {
    const id = randomUUID().replaceAll("-", "");
    const replied = new Promise<Body>((resolve, reject) => {
      this.#pending.set(id, { onDelta, resolve, reject });
      this.#send(id, method, body).catch(reject);
    });
    // verifiers 0.3.0 has no `cancel`: it says so, and runs on.
    const cancel = () => void this.#send(`cancel-${id}`, "cancel", { request_id: id }).catch(() => {});
    if (method === "run") signal.addEventListener("abort", cancel);
    try {
      const reply = await unlessAborted(replied, signal);
      if (reply.success !== true) throw namedError("EnvServerError", `${reply.error ?? "The server gave no reason."}`);
      return reply;
    } finally {
      this.#pending.delete(id);
      signal.removeEventListener("abort", cancel);
    }
  }

  async close(): Promise<void> {
    await this.#sending;
    // Long enough for the last cancels to leave.
    this.#socket.linger = this.connected ? 500 : 0;
    this.#socket.close();
  }

  #send(id: string, method: string, body: Body): Promise<void> {
    const sent = this.#sending.then(() => this.#socket.send([id, method, encodeMsgpack(body)]));
    this.#sending = sent.catch(() => {});
    return sent;
  }

  async #receive(): Promise<void> {
    for await (const [id, ...frames] of this.#socket) {
      const pending = this.#pending.get(String(id));
      const kind = frames.length > 1 ? String(frames[0]) : "reply";
      if (!pending || (kind !== "reply" && kind !== "delta")) continue;
      try {
        const body = decodeMsgpack(frames.at(-1) ?? new Uint8Array());
        if (!isRecord(body)) throw new Error("expected a map");
        if (kind === "delta") pending.onDelta?.(body);
        else pending.resolve(body);
      } catch (error) {
        pending.reject(
          namedError("EnvServerError", `A ${kind} from ${this.address} cannot be read: ${errorMessage(error)}`),
        );
      }
    }
  }

  #rejectAll(error: unknown): void {
    for (const pending of this.#pending.values()) pending.reject(error);
  }
}
