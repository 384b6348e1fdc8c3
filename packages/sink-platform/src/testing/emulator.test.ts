import { createHash } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { startEmulator } from "./index.ts";

async function start(options) {
  const emulator = await startEmulator(options);
  onTestFinished(emulator.close);
  const authorization = `Bearer ${emulator.env.PRIME_API_KEY}`;
  const call = (route, body, headers) =>
    fetch(`${emulator.url}/api/v1${route.split(" ")[1]}`, {
      method: route.split(" ")[0],
      headers: { authorization, "content-type": "application/json", ...headers },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });

  async function upload(records, headers) {
    const text = records.map((record) => `${JSON.stringify(record)}\n`).join("");
    const body = [
      '--b\r\nContent-Disposition: form-data; name="metadata"\r\nContent-Type: application/json\r\n',
      '{"schema_version":1}',
      '--b\r\nContent-Disposition: form-data; name="traces"; filename="t"\r\nContent-Type: application/x-ndjson\r\n',
      text,
      "--b--",
    ].join("\r\n");
    const key = `sha256:${createHash("sha256").update(text).digest("hex")}`;
    const reply = await fetch(`${emulator.env.PRIME_TRACES_URL}/api/v1/traces`, {
      method: "POST",
      headers: { authorization, "content-type": "multipart/form-data; boundary=b", "idempotency-key": key, ...headers },
      body,
    });
    return (await reply.json()).error?.code ?? reply.status;
  }
  return { emulator, call, upload };
}

test("the Platform refuses what the service would", async () => {
  const { emulator, call } = await start();
  const samples = `POST /evaluations/${emulator.launch("eval")}/samples`;
  const run_id = emulator.launch("hosted-train");
  for (const [status, ...request] of [
    [401, samples, { samples: [] }, { authorization: "Bearer wrong" }],
    [400, samples, '{"samples":[{"reward":NaN}]}'],
    [400, samples, '{"samples":[{"answer":"\\ud83d"}]}'],
    [413, samples, '{"samples":[]}'.padEnd(25 * 2 ** 20 + 1)],
    [200, samples, '{"samples":[]}'.padEnd(25 * 2 ** 20)],
    [422, samples, { rows: [] }],
    [404, "POST /evaluations", { name: "no slash" }],
    [422, "POST /evaluations/", { name: "no environment" }],
    [422, "POST /rft/external-runs", { base_model: "no team", max_steps: 0, environments: [] }],
    [400, "POST /rft/metrics", { run_id, metrics: {} }],
    [404, "POST /traces", {}],
    [200, "PUT /evaluations/eval-1", { status: "FAILED" }],
    [409, samples, { samples: [] }],
  ]) {
    expect((await call(...request)).status, request[0]).toBe(status);
  }
});

test("storage refuses a key, a wrong type, a file that is no table, and an expired URL", async () => {
  const { emulator, call } = await start();
  const { data } = await (
    await call("POST /rft/samples/presign", { run_id: emulator.launch("train"), step: 1 })
  ).json();
  const put = async (more) => {
    const headers = { "content-type": "application/parquet", ...more };
    return (await fetch(data.presignedUrl, { method: "PUT", headers, body: "junk" })).status;
  };
  expect([await put({ authorization: "x" }), await put({ "content-type": "a/b" }), await put()]).toEqual([
    400, 403, 422,
  ]);
  emulator.clock.advance(901_000);
  expect(await put()).toBe(403);
});

test("Traces stores a request whole and once, inside its window", async () => {
  const { emulator, upload } = await start({ now: 1e12 });
  const trace = (id, start = 1e9) => ({ id, timing: { start } });
  expect(await upload([trace("a"), trace("b", 1e9 + 3600)])).toBe("created_at_out_of_window");
  expect(await upload([trace("a"), trace("a")])).toBe("duplicate_trace_id");
  expect(await upload([trace("")])).toBe("invalid_trace");
  expect(await upload([trace("a")], { "x-prime-line-format": "episode" })).toBe("line_format_mismatch");
  expect(await upload([trace("a")], { "idempotency-key": `sha256:${"0".repeat(64)}` })).toBe("digest_mismatch");
  expect(emulator.uploads).toEqual([]);
  expect([await upload([trace("a")]), await upload([trace("a")])]).toEqual([201, 201]);
  expect(await upload([trace("a")], { "x-prime-line-format": "episode" })).toBe("line_format_conflict");
  expect(emulator.uploads).toHaveLength(1);
});

test("seeded faults repeat, are counted by kind, and take effect only after a commit", async () => {
  async function play() {
    const { emulator, call } = await start({ faults: { rate: 0.5, seed: 7 }, keepBodies: false });
    const route = `POST /evaluations/${emulator.launch("eval")}/samples`;
    for (let i = 0; i < 61; i++) {
      emulator.faults.outage = i === 60;
      await call(route, { samples: [{ sample_id: `${i}`, completion: "long" }] }).catch(() => {});
    }
    return emulator;
  }
  const emulator = await play();
  const faults = emulator.requests.map(({ fault }) => fault);
  expect((await play()).requests.map(({ fault }) => fault)).toEqual(faults);
  expect(Object.values(emulator.faults.counts)).not.toContain(0);
  const stored = faults.flatMap((fault, i) => (!fault || fault.endsWith("after-commit") ? { sample_id: `${i}` } : []));
  expect(emulator.evaluations[0].samples).toEqual(stored);
});
