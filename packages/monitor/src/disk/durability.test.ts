import { readdirSync, readlinkSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { open, statfs } from "node:fs/promises";
import { basename, join } from "node:path";
import { scratch } from "@episodekit/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { episode, episodes, fail, ids, recorder, start } from "../../test/helpers.ts";
import { readStatus } from "../index.ts";

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, statfs: vi.fn(real.statfs) };
});

const stopped = () => recorder("r", { open: () => fail("fatal") });

test.runIf(process.platform === "linux")(
  "log resolves once its episodes are synced, and many share a sync",
  async () => {
    const { monitor } = await start([stopped()]);
    await monitor.flush();
    const handle = await open(import.meta.filename);
    await handle.close();
    const files = Object.getPrototypeOf(handle);
    const done = [];
    for (const method of ["write", "datasync", "sync"]) {
      const real = files[method];
      const spy = vi.spyOn(files, method).mockImplementation(async function (...args) {
        const result = await real.apply(this, args);
        done.push(`${method} ${basename(readlinkSync(`/proc/self/fd/${this.fd}`))}`);
        return result;
      });
      onTestFinished(() => spy.mockRestore());
    }
    await Promise.all(episodes(0, 200).map((one) => monitor.log(one)));
    const segment = "000000000000.jsonl";
    expect(done.filter((call) => !call.includes("progress"))).toEqual([
      "sync segments",
      `write ${segment}`,
      `datasync ${segment}`,
      "write journal",
      "datasync journal",
    ]);
  },
);

test("by default a backlog may take half of the room on its disk, and no more", async () => {
  const { monitor } = await start([stopped()]);
  const logWithFree = async (bytes, n) => {
    vi.mocked(statfs).mockResolvedValueOnce({ bsize: 1, blocks: 1e12, bavail: bytes });
    return (await monitor.log(episode(n, { padding: 10_000 }))).accepted;
  };
  expect([await logWithFree(1e6, 0), await logWithFree(15_000, 1), await logWithFree(15_000, 2)]).toEqual([1, 1, 0]);
  expect(await logWithFree(1e6, 2)).toBe(1);
});

describe("a folder that two machines share", () => {
  const locks = (dir) => readdirSync(dir).filter((name) => name.startsWith("lock-"));

  function lockElsewhere() {
    const dir = scratch();
    const file = join(dir, "lock-1-1-elsewhere-0");
    writeFileSync(file, "");
    const beat = () => utimesSync(file, new Date(Date.now() - 20_000), new Date(Date.now() - 20_000));
    beat();
    return { dir, beat };
  }

  test("stays with a live holder whose clock is behind", async () => {
    const { dir, beat } = lockElsewhere();
    const heart = setInterval(beat, 150);
    onTestFinished(() => clearInterval(heart));
    await expect(start([], { dir })).rejects.toThrow("another machine");
  });

  test("is taken from a holder that stays silent while it is watched", async () => {
    const { dir } = lockElsewhere();
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 5000));
    await start([], { dir }).finally(() => clock.mockRestore());
    expect(locks(dir)).toEqual([expect.not.stringContaining("elsewhere")]);
  });

  test.each(["still has it", "has come and gone"])(
    "is left alone by a holder that lost it to one that %s",
    async (when) => {
      const [first, second] = [recorder("r"), recorder("r")];
      const { monitor, dir, said } = await start([first]);
      await monitor.log(episode(0));
      await monitor.flush();
      rmSync(join(dir, locks(dir)[0]));
      const other = await start([second], { dir });
      await other.monitor.log(episode(1));
      await (when === "still has it" ? other.monitor.flush() : other.monitor.close());

      expect((await monitor.log(episodes(1, 3))).rejected).toMatchObject([{ id: "e1" }, { id: "e2" }]);
      await monitor.finish();
      expect(said("spool")[0]).toContain("another process has taken over");
      expect([[...first.stored, ...second.stored], first.ends]).toEqual([ids(0, 2), []]);
      expect((await readStatus(dir)).sinks).toMatchObject([{ delivered: 2, pending: 0, dropped: 0 }]);
    },
  );
});
