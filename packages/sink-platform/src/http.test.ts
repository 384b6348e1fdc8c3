import { startServer } from "@episodekit/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { batchOf, drive, episode, PUT_OBJECT, SAMPLES, stepOf } from "../test/drive.ts";

afterEach(() => vi.unstubAllEnvs());

test("a proxy that wants a login is asked for every request, and leaves no create in doubt", async () => {
  const proxy = await startServer(() => ({ status: 407 }));
  vi.stubEnv("http_proxy", proxy.url);
  vi.stubEnv("no_proxy", "other.invalid");
  const host = await drive({ kind: "train" });
  await expect(host.open()).rejects.toMatchObject({ kind: "fatal", message: expect.stringContaining("wants a login") });
  expect([host.state.doubtfulCreates, host.emulator.requests]).toEqual([0, []]);
});

test.each([
  ["POST /traces", "traces"],
  [PUT_OBJECT, "legacy"],
  ["POST /rft/samples/confirm", "legacy"],
])("a login that answers %s with 200 acknowledges nothing", async (route, given) => {
  const host = await drive({ kind: "train", route: given });
  const batch = stepOf(1, [episode("a")]);
  for (const body of ["Please log in", { message: "Please log in" }]) {
    host.emulator.faults.next(route, { status: 200, body });
    await expect(host.write(batch)).rejects.toMatchObject({
      kind: "ambiguous",
      message: expect.stringContaining("not the Platform's"),
    });
  }
  await host.write(batch);
  expect(host.emulator.episodeIds()).toEqual(["a"]);
});

test.each([
  ["429", "retry"],
  ["503", "ambiguous"],
  ["reset-before-commit", "ambiguous"],
  [{ status: 200, body: "<html>Sign in</html>" }, "ambiguous"],
  [{ status: 200, body: { message: "Please log in" } }, "ambiguous"],
  [{ status: 413 }, "rejected"],
  [{ status: 402 }, "fatal"],
  [{ status: 409 }, "fatal"],
  [{ status: 307, headers: { location: "/elsewhere" } }, "fatal"],
])("%o in answer to samples is %s", async (fault, kind) => {
  const host = await drive({ route: "legacy" });
  host.emulator.faults.next(SAMPLES, fault);
  await expect(host.write(batchOf([episode("a")]))).rejects.toMatchObject({ kind });
});

test("a refused create is no episode's fault", async () => {
  const host = await drive();
  host.emulator.faults.next("POST /evaluations/", { status: 422, body: { detail: [{ msg: "bad name" }] } });
  await expect(host.open()).rejects.toMatchObject({ kind: "fatal", message: expect.stringContaining("bad name") });
});

test("an error says what to do, and shows neither the key nor a URL's signature", async () => {
  const host = await drive({ kind: "train", route: "legacy" });
  const { faults, env } = host.emulator;
  faults.next("POST /rft/external-runs", { status: 401, body: { detail: `unknown key ${env.PRIME_API_KEY}` } });
  await expect(host.open()).rejects.toThrow(/HTTP 401 .*unknown key \[REDACTED\].* Check PRIME_API_KEY/);
  faults.next(PUT_OBJECT, "503");
  await expect(host.write(stepOf(1, [episode("a")]))).rejects.toThrow(/1\.parquet: HTTP 503/);
});
