// Real servers on loopback. A program comes from PATH or else from conda-forge, into the user's cache folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { CreateBucketCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { condaProgram } from "@episodekit/testkit";

const START_TIMEOUT_MS = 180_000;

export function onPath(program: string, path = process.env.PATH ?? "") {
  const candidates = path.split(delimiter).map((dir) => join(dir, program));
  return candidates.find((candidate) => existsSync(candidate));
}

/** Distinct ports that were free a moment ago. */
export async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** Starts a program and waits until `probe` stops throwing. A failure to start quotes the program's output. */
export async function startServer(program: string, args: string[], probe: () => Promise<unknown>, cwd?: string) {
  const child = spawn(program, args, { cwd, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output = (output + chunk).slice(-4000);
    });
  }
  await once(child, "spawn");
  const exited = once(child, "close");
  async function kill() {
    child.kill("SIGKILL");
    await exited;
  }

  for (const deadline = Date.now() + START_TIMEOUT_MS; ; await setTimeout(200)) {
    try {
      await probe();
      return { child, kill };
    } catch (cause) {
      if (child.exitCode === null && Date.now() < deadline) continue;
      await kill();
      throw new Error(`${program} did not start:\n${output}`, { cause });
    }
  }
}

/** SeaweedFS with one empty bucket. `options` and `spec` point the S3 sink at it. */
export async function startS3() {
  const weed = onPath("weed") ?? (await condaProgram("seaweedfs=4.18", "weed"));
  const dir = mkdtempSync(join(tmpdir(), "episodekit-s3-"));
  const credentials = { accessKeyId: "test", secretAccessKey: "made-up-secret" };
  const identity = { accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey };
  const identities = [{ name: "test", credentials: [identity], actions: ["Admin", "Read", "Write", "List"] }];
  writeFileSync(join(dir, "s3.json"), JSON.stringify({ identities }));

  const listeners = ["s3", "master", "volume", "filer"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = await freePorts(listeners.length);
  const args = [
    "server",
    `-dir=${dir}`,
    "-ip=127.0.0.1",
    "-ip.bind=127.0.0.1",
    "-master.telemetry=false",
    "-master.volumeSizeLimitMB=256",
    "-volume.max=32",
    "-s3",
    "-s3.port.iceberg=0",
    `-s3.config=${join(dir, "s3.json")}`,
    ...listeners.map((flag, index) => `-${flag}=${ports[index]}`),
  ];

  const options = { bucket: "runs", endpoint: `http://127.0.0.1:${ports[0]}`, region: "us-east-1", ...credentials };
  const { bucket: Bucket, endpoint, region } = options;
  const client = new S3Client({ endpoint, region, credentials, forcePathStyle: true, maxAttempts: 1 });
  async function probe() {
    const abortSignal = AbortSignal.timeout(10_000);
    await client.send(new CreateBucketCommand({ Bucket }), { abortSignal }).catch((error) => {
      if (!error.name.startsWith("BucketAlready")) throw error;
    });
    // The gateway answers before a volume is ready to hold data.
    await client.send(new PutObjectCommand({ Bucket, Key: "ready", Body: Buffer.alloc(65_536) }), { abortSignal });
  }
  const server = await startServer(weed, args, probe, dir);

  return {
    options,
    spec: ["s3", ...Object.entries(options).map(([key, value]) => `${key}=${value}`)].join(","),
    client,
    async close() {
      client.destroy();
      await server.kill();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
