import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect, createServer as createTcpServer } from "node:net";
import { pipeline } from "node:stream";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { batchOf, drive, episode, PUT_OBJECT, SAMPLES, stepOf } from "../test/drive.ts";

afterEach(() => vi.unstubAllEnvs());

async function proxy({ status } = {}) {
  const seen = [];
  const server = createServer((incoming, response) => {
    const { url, method, headers } = incoming;
    seen.push(`${method} ${url} ${headers["proxy-authorization"]}`);
    if (status) return response.writeHead(status).end("Sign in");
    const onward = request(url, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(onward);
  }).on("connect", ({ url }, socket) => {
    seen.push(`CONNECT ${url}`);
    socket.end(`HTTP/1.1 ${status ?? 502} No\r\n\r\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  for (const name of ["http", "https", "all", "no"].flatMap((it) => [`${it}_proxy`, `${it.toUpperCase()}_PROXY`]))
    vi.stubEnv(name, undefined);
  return { seen, address: `127.0.0.1:${server.address().port}` };
}

test("HTTP_PROXY carries every request, the presigned PUT too", async () => {
  const { seen, address } = await proxy();
  vi.stubEnv("HTTP_PROXY", `http://me:pw@${address}`);
  const host = await drive({ kind: "train", route: "legacy" });
  await host.write(stepOf(1, [episode("a")]));
  expect(host.emulator.episodeIds()).toEqual(["a"]);
  expect(seen).toEqual(host.emulator.requests.map(() => expect.stringContaining(`Basic ${btoa("me:pw")}`)));
});

test("HTTPS_PROXY is asked for a tunnel, and NO_PROXY goes round it", async () => {
  const { seen, address } = await proxy();
  vi.stubEnv("HTTPS_PROXY", address);
  vi.stubEnv("HTTP_PROXY", address);
  await expect((await drive({ baseUrl: "https://127.0.0.1:1" })).open()).rejects.toMatchObject({
    kind: "retry",
    message: expect.stringContaining("502"),
  });
  vi.stubEnv("NO_PROXY", "127.0.0.1");
  await (await drive()).write(batchOf([episode("a")]));
  expect(seen).toEqual(["CONNECT 127.0.0.1:1"]);
});

test("HTTP_PROXY alone does not carry HTTPS", async () => {
  const { seen, address } = await proxy();
  vi.stubEnv("HTTP_PROXY", address);
  await expect((await drive({ baseUrl: "https://127.0.0.1:1" })).open()).rejects.toThrow("ECONNREFUSED");
  expect(seen).toEqual([]);
});

test("a * anywhere in NO_PROXY turns proxies off", async () => {
  const { seen, address } = await proxy();
  vi.stubEnv("ALL_PROXY", address);
  vi.stubEnv("NO_PROXY", "other.invalid, *");
  await (await drive()).open();
  expect(seen).toEqual([]);
});

test.each(["http", "https"])("a 407 for %s asks for a login, and leaves no create in doubt", async (scheme) => {
  vi.stubEnv("ALL_PROXY", (await proxy({ status: 407 })).address);
  const host = await drive({ kind: "train", baseUrl: `${scheme}://127.0.0.1:1` });
  await expect(host.open()).rejects.toMatchObject({ kind: "fatal", message: expect.stringContaining("wants a login") });
  expect(host.state.doubtfulCreates).toBe(0);
});

test("a socks5h ALL_PROXY carries requests", async () => {
  await proxy();
  const ports = new Set();
  const server = createTcpServer(async (client) => {
    await once(client, "data");
    client.write(Buffer.from([5, 0]));
    const [wanted] = await once(client, "data");
    const port = wanted.readUInt16BE(wanted.length - 2);
    ports.add(port);
    client.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    pipeline(client, connect(port, "127.0.0.1"), client, () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  vi.stubEnv("ALL_PROXY", `socks5h://127.0.0.1:${server.address().port}`);
  const host = await drive();
  await host.write(batchOf([episode("a")]));
  expect([host.emulator.episodeIds(), ports.size]).toEqual([["a"], 2]);
});

test("undici's own time-outs are off, through a proxy too", async () => {
  vi.stubEnv("HTTP_PROXY", (await proxy()).address);
  const limits = new Set();
  const note = ({ request }) => limits.add(request.headersTimeout).add(request.bodyTimeout);
  subscribe("undici:request:create", note);
  onTestFinished(() => void unsubscribe("undici:request:create", note));
  await (await drive()).open();
  expect([...limits]).toEqual([0]);
});

test.each([
  ["429", "retry"],
  ["503", "ambiguous"],
  ["reset-before-commit", "ambiguous"],
  [{ status: 200, body: "<html>Sign in</html>" }, "ambiguous"],
  [{ status: 413 }, "rejected"],
  [{ status: 402 }, "fatal"],
  [{ status: 409 }, "fatal"],
  [{ status: 307, headers: { location: "http://127.0.0.1:1/" } }, "fatal"],
])("%o in answer to samples is %s", async (fault, kind) => {
  const host = await drive({ route: "legacy" });
  host.emulator.faults.next(SAMPLES, fault);
  await expect(host.write(batchOf([episode("a")]))).rejects.toMatchObject({ kind });
});

test("a refused connection stored nothing, and a refused create is no episode's fault", async () => {
  await expect((await drive({ baseUrl: "http://127.0.0.1:1" })).open()).rejects.toMatchObject({ kind: "retry" });
  const host = await drive();
  host.emulator.faults.next("POST /evaluations/", { status: 422, body: { detail: [{ msg: "bad name" }] } });
  await expect(host.open()).rejects.toMatchObject({ kind: "fatal", message: expect.stringContaining("bad name") });
});

test("an error says what to do, and shows neither the key nor a URL's signature", async () => {
  const host = await drive({ kind: "train", route: "legacy" });
  const { faults, env } = host.emulator;
  faults.next("POST /rft/external-runs", { status: 401, body: { detail: `unknown key ${env.PRIME_API_KEY}` } });
  await expect(host.open()).rejects.toThrow(/HTTP 401 unknown key \[REDACTED\]. Check PRIME_API_KEY/);
  faults.next(PUT_OBJECT, "503");
  await expect(host.write(stepOf(1, [episode("a")]))).rejects.toThrow(/1\.parquet: HTTP 503/);
});
