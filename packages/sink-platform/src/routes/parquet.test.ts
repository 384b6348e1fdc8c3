import { expect, test } from "vitest";
import { batchOf, doubtful, drive, episode, PUT_OBJECT, stepOf } from "../../test/drive.ts";

const CONFIRM = "POST /rft/samples/confirm";
const training = (options) => drive({ kind: "train", route: "legacy", ...options });
const written = ({ emulator }) => emulator.trainingRuns[0].objects.filter(({ rows }) => rows);

async function interrupted(route, fault) {
  const host = await training();
  const batch = stepOf(1, [episode("a"), episode("b")]);
  host.emulator.faults.next(route, fault);
  await expect(host.write(batch)).rejects.toThrow();
  await host.restart();
  return { host, resend: () => host.write(doubtful(batch)) };
}

test("every step is uploaded, from a worker, and no two rows of a step share an id", async () => {
  const host = await training();
  for (const [index, step] of [1, 1, 2, 1, 2].entries()) await host.write(stepOf(step, [episode(`e${index}`)]));
  await host.write(batchOf([episode("held-out")], { step: 3 }));
  expect(written(host).map(({ rows: [row] }) => [row.step, row.sample_id / 2 ** 32, row.tag])).toEqual([
    [1, 0, ""],
    [1, 1, ""],
    [2, 0, ""],
    [1, 2 ** 20, ""],
    [2, 1, ""],
    [3, 0, "eval"],
  ]);
  expect(host.warnings).toEqual([]);
});

test("everySteps skips the other steps", async () => {
  const host = await training({ everySteps: 10 });
  expect(await host.write(stepOf(9, [episode("a")]))).toEqual({ skipped: ["a"] });
  await host.write(stepOf(10, [episode("b")]));
  expect(host.emulator.episodeIds()).toEqual(["b"]);
});

test.each([
  [PUT_OBJECT, "reset-after-commit", 0, 1],
  [CONFIRM, "503", 0, 1],
  [PUT_OBJECT, "reset-after-commit", 1000, 1],
  [PUT_OBJECT, "reset-before-commit", 1000, 2],
  [CONFIRM, "503", 1000, 1],
  [PUT_OBJECT, { status: 403 }, 0, 2],
])("%s meets %o, and %i s later the rows are there once, after %i presigns", async (route, fault, seconds, keys) => {
  const { host, resend } = await interrupted(route, fault);
  host.emulator.clock.advance(seconds * 1000);
  await resend();
  expect(host.emulator.episodeIds()).toEqual(["a", "b"]);
  expect(written(host)).toMatchObject([{ confirmed: true }]);
  expect(host.emulator.trainingRuns[0].objects).toHaveLength(keys);
});

test.each([true, false])(
  "a confirm is no proof that an expired upload arrived (table readable: %s)",
  async (readable) => {
    const { host, resend } = await interrupted(PUT_OBJECT, "reset-before-commit");
    host.emulator.clock.advance(1_000_000);
    host.emulator.faults.next(CONFIRM, { status: 200, body: {} });
    if (!readable) host.emulator.faults.next("GET /rft/runs/:id/samples", { status: 404 });
    await resend();
    expect(host.emulator.episodeIds()).toEqual(["a", "b"]);
    expect(host.warnings).toEqual(readable ? [] : [expect.stringContaining("may show twice")]);
  },
);

test("an encoder that throws rejects its batch, a row that cannot be built only its episode, and the rest goes on", async () => {
  const host = await training();
  const failure = { kind: "rejected", message: expect.stringContaining("could not encode Parquet") };
  await expect(host.write(stepOf(0.5, [episode("a")]))).rejects.toMatchObject(failure);

  const batch = stepOf(1, [{ ...episode("broken"), env: 7 }, episode("b")]);
  expect((await host.write(batch)).rejected).toMatchObject([{ episodeId: "broken" }]);
  expect(host.emulator.episodeIds()).toEqual(["b"]);
});
