import { type Episode, stringifyExact } from "@episodekit/schema";
import {
  EXACT_NUMBERS,
  episodeWithExactNumbers,
  failedEpisodes,
  makeEpisode,
  makeEpisodes,
  makeRow,
  oddEpisodes,
} from "./episodes.ts";
import { type Host, Killed } from "./host.ts";

export interface Trial {
  readonly host: Host;
  /** The host of another run, with the same sink and options. */
  readonly otherHost: Host;
  /** Throws unless the destination holds exactly what the sink has acknowledged. Gives what it holds whole. */
  verify(options?: { readonly resent?: boolean; readonly host?: Host }): Promise<Episode[]>;
  /** Throws unless the destination holds the rows of metrics of these steps, which were all resent. */
  verifyMetrics(steps: readonly (number | undefined)[]): Promise<void>;
  readonly stall: (() => () => void) | undefined;
}

/** Runs a scenario against a new destination. */
type Try = (scenario: (trial: Trial) => Promise<void>) => Promise<void>;

type Rules = Readonly<Record<string, (attempt: Try) => Promise<void>>>;

/** What the monitor relies on. Each name completes the sentence "A sink ...". */
export const RULES: Rules = {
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
      await host.write({ ...makeRow(1), values: { "reward/mean": 0.5 } });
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

  "keeps two runs apart that use the same episode id": (attempt) =>
    attempt(async ({ host, otherHost, verify }) => {
      const id = crypto.randomUUID();
      await host.write(host.batch([makeEpisode({ id }), makeEpisode()]));
      await host.close();
      try {
        await otherHost.write(otherHost.batch([makeEpisode({ id, text: "5" }), makeEpisode()]));
      } catch (error) {
        // A destination that holds a single run may refuse the second, as long as it says so.
        if (Object(error).kind !== "fatal") throw error;
        return void (await verify());
      }
      try {
        for (const one of [host, otherHost]) await verify({ host: one });
      } catch (cause) {
        const remedy = "Key episodes by `run.id` and their own id, and make `read(run)` give that run's alone";
        throw new Error(`${(cause as Error).message}. ${remedy}`, { cause });
      }
    }),

  "keeps 1.0 and 64-bit integers": (attempt) =>
    attempt(async ({ host, verify }) => {
      await host.write(host.batch([episodeWithExactNumbers()]));
      for (const { traces } of await verify()) {
        const numbers = stringifyExact(traces[0]?.info.numbers, { python: true });
        if (numbers === EXACT_NUMBERS) continue;
        const remedy =
          "Store the lines of `batch.jsonl()`, and make `read` give them as text: `JSON.parse` rounds them";
        throw new Error(`${EXACT_NUMBERS} came back as ${numbers}. ${remedy}`);
      }
    }),

  "stores resent metrics once": (attempt) =>
    attempt(async ({ host, verifyMetrics }) => {
      const steps: (number | undefined)[] = [];
      for (const restart of [false, true]) {
        const rows = await host.writeRows([makeRow(steps.length + 1), makeRow(steps.length + 2)], { lost: true });
        // The monitor lets episodes pass only a sink that has `writeMetrics`.
        if (rows.length > 1) await host.write(host.batch(makeEpisodes(1)));
        if (restart) await host.close();
        await host.writeRows(rows.map((row) => ({ ...row, maybeDelivered: true })));
        steps.push(...rows.map(({ step }) => step));
        await verifyMetrics(steps);
      }
    }),
};
