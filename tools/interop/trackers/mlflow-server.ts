import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { python, pythonEnv, pythonPath } from "../python.ts";

/** No telemetry, no download of model prices, and no pool of job workers. */
const OFFLINE = {
  MLFLOW_DISABLE_TELEMETRY: "true",
  MLFLOW_MODEL_CATALOG_URI: "",
  MLFLOW_SERVER_ENABLE_JOB_EXECUTION: "false",
};

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/**
 * A real `mlflow server` on SQLite, behind a relay at `url`. If `loseAnswer(path, body)` says so, the relay drops the
 * connection after the server has carried out the request.
 */
export async function startMlflow() {
  const dir = mkdtempSync(join(tmpdir(), "episodekit-mlflow-"));
  let child: ChildProcess;
  let port: number;

  async function start() {
    const probe = createServer();
    port = await listen(probe);
    await once(probe.close(), "close");
    const flags = ["--host", "127.0.0.1", "--port", `${port}`, "--workers", "1", "--backend-store-uri", "sqlite:///db"];
    // In a process group of its own, so that a kill reaches the worker.
    const options = { cwd: dir, env: pythonEnv(OFFLINE), detached: true, stdio: ["ignore", "ignore", "pipe"] };
    child = spawn(await pythonPath("mlflow"), ["-m", "mlflow", "server", ...flags], options);
    let log = "";
    await new Promise((resolve, reject) => {
      child.on("close", () => reject(new Error(`mlflow server did not start:\n${log}`)));
      child.stderr.on("data", (text) => {
        log += text;
        if (log.includes("Uvicorn running")) resolve();
      });
    });
  }

  const kill = () => void process.kill(-child.pid, "SIGKILL");

  const relay = createServer(async (incoming, response) => {
    const body = await buffer(incoming).catch(() => "");
    const { url: path, method, headers } = incoming;
    request({ host: "127.0.0.1", port, path, method, headers, agent: false }, (answer) => {
      if (mlflow.loseAnswer(path, body)) return void answer.resume().on("end", () => response.destroy());
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    })
      .on("error", () => response.destroy())
      .end(body);
  });

  await start();
  const mlflow = {
    url: `http://127.0.0.1:${await listen(relay)}`,
    loseAnswer: (_path, _body) => false,
    start,
    kill,
    /** What MLflow's own client finds in these experiments. */
    async read(...experiments) {
      const args = [`http://127.0.0.1:${port}`, ...experiments];
      return JSON.parse(await python("trackers/read_mlflow.py", args, { environment: "mlflow", env: OFFLINE }));
    },
    close() {
      relay.close().closeAllConnections();
      kill();
      rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
  return mlflow;
}
