import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { closedAtEnd, ids, json, lines, listSink, push, start, startRelay } from "./fleet.ts";
import { startNats } from "./nats.ts";

const PASSWORD = "correct/horse";

/** It signs itself, and serves as the authority, the server's and the client's. */
function certificate() {
  const dir = scratch();
  const [cert, key] = [join(dir, "cert.pem"), join(dir, "key.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test";
  const names = ["-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"];
  execFileSync("openssl", [...request.split(" "), ...names, "-out", cert, "-keyout", key], { stdio: "pipe" });
  return { NATS_CA: cert, NATS_CERT: cert, NATS_KEY: key };
}

test("with a password and mutual TLS a run is delivered, each mistake is named, and no output has the password", async () => {
  const env = certificate();
  const config = `
    tls { cert_file: "${env.NATS_CERT}", key_file: "${env.NATS_KEY}", ca_file: "${env.NATS_CA}", verify: true, timeout: 30 }
    authorization { user: me, password: "${PASSWORD}", timeout: 30 }`;
  const [{ host }] = closedAtEnd(await startNats({ config })).nodes;
  const url = `tls://me:${encodeURIComponent(PASSWORD)}@${host}`;
  const wrong = `tls://me:wrong-horse@${host}`;
  const sink = listSink();

  const fromVariables = { env: { ...env, NATS_USER: "me", NATS_PASSWORD: PASSWORD } };
  const relay = startRelay(`tls://${host}`, ["--sink", sink.spec], fromVariables);
  const pushed = await json(push(`${url}/run`, { input: lines(0, 3), env }));
  const finished = await json(start(["finish", "--spool", `${url}/run`, "--json"], { env }));
  expect(sink.ids()).toEqual(ids(0, 3));

  const mistakes = await Promise.all([
    push(`${wrong}/run`, { input: lines(3, 4), env }),
    startRelay(wrong, ["--sink", sink.spec], { env }),
    start(["status", "--spool", url], { env: { ...env, NATS_CA: certificate().NATS_CA } }),
    start(["status", "--spool", url], { env: { NATS_CA: env.NATS_CA } }),
  ]);
  expect(mistakes).toMatchObject([
    { status: 1, stderr: expect.stringContaining("Check the URL's credentials") },
    { status: 2, stderr: expect.stringContaining("Check the URL's credentials") },
    { status: 2, stderr: expect.stringContaining("Check NATS_CA") },
    { status: 2, stderr: expect.stringContaining("NATS_CERT") },
  ]);
  expect(JSON.stringify([pushed, finished, relay.output, mistakes])).not.toContain("horse");
});

test("tls:// refuses a server that offers none", async () => {
  const [{ host }] = closedAtEnd(await startNats()).nodes;
  const outcome = await start(["status", "--spool", `tls://${host}`]);
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining("tls") });
});
