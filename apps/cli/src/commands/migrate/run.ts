import { withPlacement } from "@episodekit/aggregates";
import type { EpisodeItem } from "@episodekit/reader";
import { createRedactor } from "@episodekit/redact";
import { migrateEpisode, stringifyEpisode } from "@episodekit/schema";
import { errorMessage } from "@episodekit/utils";
import { EXIT } from "../../exit.ts";
import { openInput } from "../../input.ts";
import { writeLines } from "../../out-file.ts";
import { warn } from "../../output.ts";
import { describeRedaction, secretsOf } from "../../redaction.ts";
import type { MigrateFlags } from "./command.ts";
import { Report } from "./report.ts";

export async function run(paths: readonly string[], flags: MigrateFlags): Promise<void> {
  const secrets = await secretsOf(flags);
  const input = await openInput(paths, flags, { out: flags.out, includeDuplicates: true, includeSuperseded: true });
  const redactor = createRedactor({ secrets, configs: input.runs.map((run) => run.config) });
  const report = new Report();

  function migrate({ episode: read, generation, file, line, ...placement }: EpisodeItem) {
    const episode = withPlacement(read, placement);
    try {
      const migration = migrateEpisode(episode, flags);
      report.add(generation, episode, migration.changes);
      return migration.episode;
    } catch (error) {
      warn(`${file}:${line}: written without migration, and verifiers will refuse it: ${errorMessage(error)}`);
      report.add(generation, episode, []);
      process.exitCode = EXIT.incomplete;
      return episode;
    }
  }
  async function* lines(): AsyncGenerator<string> {
    for await (const item of input) {
      const migrated = migrate(item);
      yield stringifyEpisode(flags.redact === false ? migrated : redactor.episode(migrated));
    }
  }
  await writeLines(flags.out, lines());
  warn(report.describe(flags, input.rejected));
  const note = describeRedaction(redactor.report());
  if (note) warn(note);
  input.noteNonFinite();
}
