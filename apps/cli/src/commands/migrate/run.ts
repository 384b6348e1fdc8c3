import { migrateEpisode, stringifyEpisode } from "@episodekit/schema";
import { EXIT } from "../../exit.ts";
import { openInput } from "../../input.ts";
import { writeLines } from "../../out-file.ts";
import { warn } from "../../output.ts";
import type { MigrateFlags } from "./command.ts";
import { Report } from "./report.ts";

export async function run(paths: readonly string[], flags: MigrateFlags): Promise<void> {
  const input = await openInput(paths, flags, { out: flags.out });
  const report = new Report();

  async function* lines(): AsyncGenerator<string> {
    for await (const { episode, generation, file, line } of input) {
      let migrated = episode;
      try {
        const migration = migrateEpisode(episode, flags);
        migrated = migration.episode;
        report.add(generation, episode, migration.changes);
      } catch (error) {
        warn(`${file}:${line}: written as it is, and verifiers will refuse it: ${(error as Error).message}`);
        report.add(generation, episode, []);
        process.exitCode = EXIT.incomplete;
      }
      yield stringifyEpisode(migrated);
    }
  }
  await writeLines(flags.out, lines());
  warn(report.describe(flags, input.rejected));
}
