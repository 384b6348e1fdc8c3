// Real NATS servers on loopback.
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect as connectTcp } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { vi } from "vitest";
import { freePorts, onPath, startServer } from "./servers.ts";

export const PATIENCE = { timeout: 180_000, interval: 100 };

/** One server, or a cluster. `config` is added to each one's configuration file. */
export async function startNats({ size = 1, config = "" } = {}) {
  const program = onPath("nats-server") ?? onPath("nats-server", "/usr/sbin");
  if (!program) throw new Error("These tests need nats-server on PATH. On Debian: apt-get install nats-server");
  const dir = mkdtempSync(join(tmpdir(), "episodekit-nats-"));
  const ports = await freePorts(2 * size);
  const routes = JSON.stringify(ports.slice(size).map((port) => `nats://127.0.0.1:${port}`));

  const nodes = ports.slice(0, size).map((port, index) => {
    const name = `n${index}`;
    const file = join(dir, `${name}.conf`);
    const cluster = `cluster { name: test, listen: "127.0.0.1:${ports[size + index]}", routes: ${routes} }`;
    const lines = [`server_name: ${name}`, `listen: "127.0.0.1:${port}"`, `jetstream { store_dir: "${dir}/${name}" }`];
    writeFileSync(file, [...lines, size > 1 ? cluster : "", config].join("\n"));
    let server: Awaited<ReturnType<typeof startServer>> | undefined;
    return {
      name,
      host: `127.0.0.1:${port}`,
      async start() {
        server = await startServer(program, ["-c", file], () => greeting(port));
      },
      kill: async () => server?.kill(),
    };
  });
  await Promise.all(nodes.map((node) => node.start()));
  const hosts = nodes.map(({ host }) => host);

  async function withManager<T>(work: (manager: Awaited<ReturnType<typeof jetstreamManager>>) => Promise<T>) {
    const connection = await connect({ servers: hosts, reconnect: false });
    return work(await jetstreamManager(connection, { checkAPI: false, timeout: 2000 })).finally(() =>
      connection.close(),
    );
  }
  // A cluster is ready once it can place a stream on every node.
  const probe = { name: "ready", num_replicas: size };
  if (size > 1) await vi.waitFor(() => withManager(({ streams }) => streams.add(probe)), PATIENCE);

  return {
    url: `nats://${hosts.join(",")}`,
    nodes,
    withManager,
    async close() {
      await Promise.all(nodes.map((node) => node.kill()));
      rmSync(dir, { recursive: true, force: true });
    },
  };
}

async function greeting(port: number) {
  const socket = connectTcp(port, "127.0.0.1");
  await once(socket, "data").finally(() => socket.destroy());
}
