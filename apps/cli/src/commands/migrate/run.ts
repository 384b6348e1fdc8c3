import { stepIsFiled } from "@episodekit/aggregates/internal";
import { createRedactor } from "@episodekit/redact";
import { migrateEpisode, stringifyEpisode } from "@episodekit/schema";
import { EXIT } from "../../exit.ts";
import { openInput } from "../../input.ts";
import { writeLines } from "../../out-file.ts";
import { warn } from "../../output.ts";
import { describeExposure, describeRedaction, secretsOf } from "../../redaction.ts";
import { describeNotes } from "../export/notes.ts";
import type { MigrateFlags } from "./command.ts";
import { Report } from "./report.ts";

export async function run(paths: readonly string[], flags: MigrateFlags): Promise<void> {
  const secrets = await secretsOf(flags);
  const input = await openInput(paths, flags, { out: flags.out });
  const redactor = createRedactor({ secrets, configs: input.runs.map((run) => run.config) });
  const report = new Report();
  let exposed = 0;
  let stepsLost = 0;

  async function* lines(): AsyncGenerator<string> {
    for await (const { episode, generation, file, line, step } of input) {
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
      if (stepIsFiled({ episode: migrated, step })) stepsLost++;
      if (flags.redact) migrated = redactor.episode(migrated);
      else if (redactor.exposes(migrated, migrated)) exposed++;
      yield stringifyEpisode(migrated);
    }
  }
  await writeLines(flags.out, lines());
  warn(report.describe(flags, input.rejected));
  for (const sentence of describeNotes({ "step-lost": stepsLost })) warn(sentence);
  const note = exposed > 0 ? describeExposure(exposed) : describeRedaction(redactor.report());
  if (note) warn(note);
  input.noteNonFinite();
}
