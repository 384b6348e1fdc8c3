import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { copyFileSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect, createServer as createTcpServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { scratch, startServer } from "@episodekit/testkit";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { HttpClient } from "./index.ts";

const CERT = join(import.meta.dirname, "../fixtures/loopback-cert.pem");
const tls = { cert: readFileSync(CERT), key: readFileSync(CERT.replace("-cert", "-key")) };

beforeEach(() => {
  const proxies = ["http", "https", "all", "no"].flatMap((it) => [`${it}_proxy`, `${it.toUpperCase()}_PROXY`]);
  const authorities = ["SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"];
  for (const name of [...proxies, ...authorities]) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections?.());
  return `127.0.0.1:${server.address().port}`;
}

const answerHello = (_, response) => response.end("hello");
const plainServer = async () => `http://${await listen(createServer(answerHello))}/`;
const privateServer = async () => `https://${await listen(createHttpsServer(tls, answerHello))}/`;

async function post(url, options = {}) {
  const http = new HttpClient(options);
  onTestFinished(() => http.close());
  return (await http.send(url, { body: "{}" })).text();
}

async function startProxy({ status } = {}) {
  const seen = [];
  const server = createServer(({ url, method, headers }, response) => {
    seen.push(`${method} ${url} ${headers["proxy-authorization"]}`);
    response.writeHead(status ?? 200).end("from the proxy");
  }).on("connect", ({ url }, socket) => {
    seen.push(`CONNECT ${url}`);
    if (status) return socket.end(`HTTP/1.1 ${status} No\r\n\r\n`);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, connect(new URL(`https://${url}`).port, "127.0.0.1"), socket, () => {});
  });
  return { seen, address: await listen(server) };
}

test("HTTP_PROXY carries plain HTTP with its login, and does not carry HTTPS", async () => {
  const [{ seen, address }, plain] = [await startProxy(), await plainServer()];
  vi.stubEnv("HTTP_PROXY", `http://me:pw@${address}`);
  vi.stubEnv("SSL_CERT_FILE", CERT);
  expect([await post(plain), await post(await privateServer())]).toEqual(["from the proxy", "hello"]);
  expect(seen).toEqual([`POST ${plain} Basic ${btoa("me:pw")}`]);
});

test("HTTPS_PROXY is asked for a tunnel, in which a private authority is trusted", async () => {
  const [{ seen, address }, url] = [await startProxy(), await privateServer()];
  vi.stubEnv("HTTPS_PROXY", address);
  vi.stubEnv("SSL_CERT_FILE", CERT);
  expect([await post(url), seen]).toEqual(["hello", [`CONNECT ${new URL(url).host}`]]);
});

test.each(["127.0.0.1", "other.invalid, *"])("NO_PROXY=%s goes round the proxy", async (hosts) => {
  vi.stubEnv("ALL_PROXY", (await startProxy()).address);
  vi.stubEnv("NO_PROXY", hosts);
  expect(await post(await plainServer())).toBe("hello");
});

test.each([
  [407, plainServer, "fatal", "wants a login"],
  [407, privateServer, "fatal", "wants a login"],
  [502, privateServer, "retry", "502"],
])("a proxy's %i in front of a %o is %s", async (status, start, kind, text) => {
  vi.stubEnv("ALL_PROXY", (await startProxy({ status })).address);
  await expect(post(await start())).rejects.toMatchObject({ kind, message: expect.stringContaining(text) });
});

test("a socks5h ALL_PROXY carries requests", async () => {
  const url = await plainServer();
  const ports = [];
  const server = createTcpServer(async (client) => {
    await once(client, "data");
    client.write(Buffer.from([5, 0]));
    const [wanted] = await once(client, "data");
    ports.push(`${wanted.readUInt16BE(wanted.length - 2)}`);
    client.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    pipeline(client, connect(ports[0], "127.0.0.1"), client, () => {});
  });
  vi.stubEnv("ALL_PROXY", `socks5h://${await listen(server)}`);
  expect([await post(url), ports]).toEqual(["hello", [new URL(url).port]]);
});

test("undici's own time-outs are off, through a proxy too", async () => {
  vi.stubEnv("HTTP_PROXY", (await startProxy()).address);
  const limits = new Set();
  const note = ({ request }) => limits.add(request.headersTimeout).add(request.bodyTimeout);
  subscribe("undici:request:create", note);
  onTestFinished(() => void unsubscribe("undici:request:create", note));
  await post(await plainServer());
  expect([...limits]).toEqual([0]);
});

test.each(["REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_DIR"])(
  "%s makes a private authority trusted",
  async (name) => {
    const [url, folder] = [await privateServer(), scratch()];
    vi.stubEnv("SSL_CERT_FILE", join(folder, "left-behind.pem"));
    await expect(post(url)).rejects.toMatchObject({ kind: "retry", message: expect.stringContaining("SSL_CERT_FILE") });
    copyFileSync(CERT, join(folder, "0123abcd.0"));
    vi.stubEnv(name, name.endsWith("DIR") ? folder : CERT);
    expect(await post(url)).toBe("hello");
  },
);

test("a refused connection stored nothing, and a request that timed out may have", async () => {
  const closed = createServer();
  const address = await listen(closed);
  await once(closed.close(), "close");
  await expect(post(`http://${address}`)).rejects.toMatchObject({ kind: "retry" });
  const server = await startServer(() => {});
  server.stall();
  await expect(post(server.url, { timeoutMs: 20 })).rejects.toMatchObject({
    kind: "ambiguous",
    message: expect.stringContaining("after 20 ms"),
  });
});

test.each([
  [{ status: 429, headers: { "retry-after": "7" } }, { kind: "retry", retryAfterMs: 7000 }, "HTTP 429"],
  [{ status: 401, body: "no such key: s3cret" }, { kind: "fatal" }, "HTTP 401 no such key: [REDACTED]"],
  [{ status: 302, headers: { location: "/login?key=1" } }, { kind: "fatal" }, "HTTP 302 to /login"],
  [{ headers: { "content-type": "text/html" }, body: "<p>Log in" }, { kind: "fatal" }, "HTTP 200 with a web page"],
])("%o is %o", async (reply, failure, said) => {
  const { url } = await startServer(() => reply);
  const sent = post(`${url}/in?signature=1`, { headers: { authorization: "Bearer s3cret" } });
  await expect(sent).rejects.toMatchObject({ ...failure, message: `POST ${url}/in: ${said}` });
});
