import { SEED } from "@episodekit/testkit/faults";
import fc from "fast-check";

/** When a process dies: `delayMs` after a request has taken effect. With no delay, the reply never reaches it. */
interface Kill {
  readonly after: { readonly route: RegExp; readonly count: number };
  readonly delayMs: number;
  /** Or this long after its start, if that is sooner: while it recovers, or reads its input. */
  readonly latestMs?: number;
}

/** Kills at seeded instants, and at the two most awkward: with the run just created, and just closed. */
export function planKills(random: number, upload: string, uploads: number): Kill[] {
  const reach = Math.floor(uploads / (random + 1));
  const draws = fc.sample(fc.noBias(fc.tuple(fc.integer({ min: 1, max: reach }), fc.nat(1000))), {
    seed: SEED,
    numRuns: random,
  });
  const scattered = draws.map(([count, chance], index): Kill => {
    const after = { route: new RegExp(`^${upload}$`), count };
    return [
      { after, delayMs: 0 },
      { after, delayMs: chance / 25 },
      { after, delayMs: 0, latestMs: 300 + 1.5 * chance },
    ][index % 3];
  });
  return [
    { after: { route: /^POST \/(evaluations\/|rft\/external-runs)$/, count: 1 }, delayMs: 0 },
    ...scattered,
    { after: { route: /finalize$/, count: 1 }, delayMs: 0 },
  ];
}

/** Starts the same command again and again, until it ends by itself. */
export class Killer {
  kills = 0;
  /** Give this every request that the emulator sees. */
  onRequest = (_request): unknown => undefined;

  async run(start, plan: readonly Kill[]) {
    let stderr = "";
    for (let attempt = 0; ; attempt++) {
      const running = start();
      const { after, delayMs, latestMs } = plan[attempt] ?? {};
      const kill = () => running.child.kill("SIGKILL");
      let timer = latestMs && setTimeout(kill, latestMs);
      let seen = 0;
      this.onRequest = ({ route, fault }) => {
        const tookEffect = !fault || fault.endsWith("after-commit");
        if (!tookEffect || !after?.route.test(route) || ++seen !== after.count) return undefined;
        if (delayMs === 0) return kill() && running;
        timer = setTimeout(kill, delayMs);
        return undefined;
      };

      const outcome = await running;
      clearTimeout(timer);
      stderr += outcome.stderr;
      if (outcome.status !== null) return { ...outcome, stderr };
      if (!plan[attempt]) throw new Error(`the process died by itself:\n${stderr}`);
      this.kills++;
    }
  }
}
