import { failedEpisodes, makeEpisodes, oddEpisodes } from "./episodes.ts";
import { type Host, Killed } from "./host.ts";

export interface Trial {
  readonly host: Host;
  /** Throws unless the destination holds exactly what the sink has acknowledged. */
  verify(options?: { readonly resent?: boolean }): Promise<void>;
  readonly stall: (() => () => void) | undefined;
}

/** Runs a scenario against a new destination. */
export type Try = (scenario: (trial: Trial) => Promise<void>) => Promise<void>;

/** What the monitor relies on. Each name completes the sentence "A sink ...". */
export const RULES: Readonly<Record<string, (attempt: Try) => Promise<void>>> = {
  "has stored a batch by the time it acknowledges it": (attempt) =>
    attempt(async ({ host, verify }) => {
      for (const count of [3, 1]) {
        await host.write(host.batch(makeEpisodes(count)));
        await verify();
      }
    }),

  "stores a resent batch once": (attempt) =>
    attempt(async ({ host, verify }) => {
      for (const restart of [false, true]) {
        const batch = host.batch(makeEpisodes(3));
        await host.write(batch, { lost: true });
        if (restart) await host.close();
        await host.resend(batch);
        await verify({ resent: true });
      }
    }),

  "stores a doubtful batch that never arrived": (attempt) =>
    attempt(async ({ host, verify }) => {
      await host.resend(host.batch(makeEpisodes(2)));
      await host.close();
      await host.resend(host.batch(makeEpisodes(2)));
      await verify();
    }),

  "continues from its saved state after a restart": (attempt) =>
    attempt(async ({ host, verify }) => {
      for (const count of [2, 3, 1]) {
        await host.write(host.batch(makeEpisodes(count)));
        await host.close();
      }
      await verify();
    }),

  "survives a kill after any save": async (attempt) => {
    for (let save = 0, killed = true; killed; save++) {
      killed = false;
      await attempt(async ({ host, verify }) => {
        host.killAtSave = save;
        for (const batch of [host.batch(makeEpisodes(2)), host.batch(makeEpisodes(2))]) {
          await host.write(batch).catch(async (error: unknown) => {
            // The sink may have wrapped the error in its own.
            if (!(error instanceof Killed) && host.saves <= host.killAtSave) throw error;
            killed = true;
            host.killAtSave = Number.POSITIVE_INFINITY;
            await host.close();
            await host.resend(batch);
          });
        }
        await verify({ resent: killed });
      });
    }
  },

  "settles an aborted write, and loses nothing by it": (attempt) =>
    attempt(async ({ host, verify, stall }) => {
      await host.write(host.batch(makeEpisodes(1)));
      for (const delayMs of [undefined, 0, 20]) {
        const batch = host.batch(makeEpisodes(2));
        const controller = new AbortController();
        if (delayMs === undefined) controller.abort();
        else setTimeout(() => controller.abort(), delayMs);
        const resume = stall?.();
        const acknowledged = await host.write(batch, { signal: controller.signal }).then(
          () => true,
          () => false,
        );
        resume?.();
        if (!acknowledged) await host.resend(batch);
      }
      await verify({ resent: true });
    }),

  "keeps failed, traceless and multi-agent episodes": (attempt) =>
    attempt(async ({ host, verify }) => {
      await host.write(host.batch(failedEpisodes()));
      for (const episode of failedEpisodes()) await host.write(host.batch([episode]));
      await verify();
    }),

  "keeps odd text as it is": (attempt) =>
    attempt(async ({ host, verify }) => {
      await host.write(host.batch(oddEpisodes()));
      await verify();
    }),

  "accepts a batch of metrics": (attempt) =>
    attempt(async ({ host, verify }) => {
      const metrics = { step: 1, time: Date.now() / 1000, values: { "reward/mean": 0.5 } };
      await host.write({ type: "metrics", id: crypto.randomUUID(), maybeDelivered: false, ...metrics });
      await host.write(host.batch(makeEpisodes(1)));
      await verify();
    }),

  "can finish twice, and take more afterwards": (attempt) =>
    attempt(async ({ host, verify }) => {
      await host.write(host.batch(makeEpisodes(2)));
      await host.finish({ lost: true });
      await host.close();
      await host.finish({ maybeDelivered: true });
      await host.close();
      await host.write(host.batch(makeEpisodes(2)));
      await host.finish();
      await verify();
    }),
};
