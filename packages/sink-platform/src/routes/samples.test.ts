import { expect, test } from "vitest";
import { batchOf, doubtful, drive, episode, SAMPLES } from "../../test/drive.ts";

const MIB = 2 ** 20;
const numbered = ({ emulator }) =>
  emulator.evaluations[0].samples.map((row) => `${row.sample_id}#${row.rollout_number}`);
const light = { route: "legacy", emulate: { keepBodies: false } };

test.each(["503", "reset-before-commit", "reset-after-commit", "504-after-commit"])(
  "after %s and a restart, each row is there once with its rollout number",
  async (fault) => {
    const host = await drive(light);
    await host.write(batchOf([episode("a"), episode("b", { idx: 1 }), episode("c")]));
    const batch = batchOf([episode("d"), episode("e", { idx: 1 })]);
    host.emulator.faults.next(SAMPLES, fault);
    await expect(host.write(batch)).rejects.toThrow();
    await host.restart();
    await host.write(doubtful(batch));
    expect(numbered(host)).toEqual(["a#1", "b#1", "c#2", "d#3", "e#2"]);
  },
);

test("the halves of a doubtful batch each find their own rows", async () => {
  const host = await drive(light);
  const episodes = ["a", "b", "c"].map((id) => episode(id));
  host.emulator.faults.next(SAMPLES, "504-after-commit");
  await expect(host.write(batchOf(episodes))).rejects.toThrow();
  await host.write(doubtful(batchOf(episodes.slice(0, 1))));
  await host.write(doubtful(batchOf(episodes.slice(1))));
  expect(numbered(host)).toEqual(["a#1", "b#2", "c#3"]);
});

test("a check reads about one batch, but finds rows anywhere in a table that others write to", async () => {
  const host = await drive(light);
  const many = (prefix, length) => Array.from({ length }, (_, idx) => episode(prefix + idx, { idx }));
  const sendDoubtfully = async (batch, meanwhile) => {
    host.emulator.faults.next(SAMPLES, "504-after-commit");
    await expect(host.write(batch)).rejects.toThrow();
    meanwhile?.();
    await host.write(doubtful(batch));
  };
  await host.write(batchOf(many("a", 251)));
  await sendDoubtfully(batchOf(many("b", 10)));
  expect(host.sent("GET /evaluations/:id/samples").length).toBeLessThanOrEqual(3);

  const { samples } = host.emulator.evaluations[0];
  await sendDoubtfully(batchOf(many("c", 10)), () => samples.reverse().unshift({ sample_id: "theirs" }));
  expect(samples).toHaveLength(272);
});

test("a batch of several requests goes on where it stopped, even after a clean refusal", async () => {
  const onRequest = ({ route }) => route === SAMPLES && host.sent(SAMPLES).length === 1 && faults.next(SAMPLES, "429");
  const host = await drive({ route: "legacy", emulate: { keepBodies: false, onRequest } });
  const { faults } = host.emulator;
  // Too large as one row, so it is one row for each trace.
  const batch = batchOf([episode("a", { text: "x".repeat(7 * MIB), traces: 2 })]);
  await expect(host.write(batch)).rejects.toMatchObject({ kind: "ambiguous" });
  await host.write(doubtful(batch));
  expect(numbered(host)).toEqual(["a-t0#1", "a-t1#1"]);
  expect(host.emulator.episodeIds()).toEqual(["a"]);
});

test("an episode that is too large even by traces is set aside by name, and fits without its images", async () => {
  const host = await drive(light);
  const url = `data:image/png;base64,${"A".repeat(13 * MIB)}`;
  const large = episode("large", { text: [{ type: "image_url", image_url: { url } }] });
  const { rejected } = await host.write(batchOf([episode("a"), large, episode("b")]));
  expect(rejected).toEqual([{ episodeId: "large", reason: expect.stringMatching(/26 MiB.*25 MiB.*dropImages/) }]);

  await host.restart();
  host.options.dropImages = true;
  await host.write(batchOf([large]));
  expect(host.emulator.episodeIds()).toEqual(["a", "b", "large"]);
});
