import { once } from "node:events";
import { createServer, request } from "node:http";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { batchOf, drive, episode, PUT_OBJECT, SAMPLES, stepOf } from "../test/drive.ts";

afterEach(() => vi.unstubAllEnvs());

async function proxy() {
  const seen = [];
  const server = createServer((incoming, response) => {
    const { url, method, headers } = incoming;
    seen.push(`${method} ${url} ${headers["proxy-authorization"]}`);
    const onward = request(url, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(onward);
  }).on("connect", ({ url }, socket) => {
    seen.push(`CONNECT ${url}`);
    socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  for (const name of ["http_proxy", "https_proxy", "no_proxy", "NO_PROXY"]) vi.stubEnv(name, undefined);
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
  await expect((await drive({ baseUrl: "https://127.0.0.1:1" })).open()).rejects.toThrow("502");
  vi.stubEnv("NO_PROXY", "127.0.0.1");
  await (await drive()).write(batchOf([episode("a")]));
  expect(seen).toEqual(["CONNECT 127.0.0.1:1"]);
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
