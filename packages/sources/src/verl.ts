import { basename } from "node:path";
import type { LogPath, LogRecord, Source } from "@episodekit/reader";
import { type Fields, fields, finite, integer, text } from "@episodekit/recorder/messages";
import { digest, identity, itemOf, numbersOf, others } from "./common.ts";
import * as recognize from "./recognize.ts";
import { episodeOf, Transcript } from "./transcript.ts";

export type VerlOptions = {
  /** `train` or `eval`. The rows do not say, so by default a folder named like `val` or `validation_data` is `eval`. */
  readonly kind?: string | undefined;
};

const VALIDATION_FOLDER = /(^|[^a-z])(val|valid|validation|eval|test)([^a-z]|$)/i;

/** The `STEP.jsonl` files that verl dumps into `rollout_data_dir` or `validation_data_dir`: their folder, or one of them. */
export function verl(options: VerlOptions = {}): Source {
  if (![undefined, "train", "eval"].includes(options.kind)) throw new TypeError("kind must be train or eval");
  const kindOf = (log: LogPath) =>
    options.kind ?? (VALIDATION_FOLDER.test(basename(log.at(".").path)) ? "eval" : "train");
  return {
    ...identity("verl", options, ["kind"]),
    recognizes: recognize.verl,
    describe: () => ({ kind: "train" }),
    files: (log) => log.names?.filter((name) => recognize.VERL_FILE.test(name)) ?? [log.name],
    async *read(file) {
      const kind = kindOf(file);
      // A group's rows can lie anywhere in their step, so one step is held at a time.
      let step: LogRecord[] = [];
      for await (const record of file.records()) {
        if (step[0] && fields(step[0].value).step !== fields(record.value).step) {
          yield* readStep(step, kind);
          step = [];
        }
        step.push(record);
      }
      yield* readStep(step, kind);
    },
  };
}

/** The v1 trainer's `uid` is `SAMPLE_ROLLOUT_OUTPUT`. The first part names the group, and the first two the rollout. */
const uidOf = ({ uid }: Fields) => /^((.+)_\d+)_\d+$/.exec(text(uid) ?? "");

function* readStep(records: readonly LogRecord[], kind: string) {
  const rollouts = new Map<unknown, LogRecord[]>();
  const outputsOfGroup = new Map<unknown, unknown[]>();
  const groupOf = (row: Fields) => uidOf(row)?.[2] ?? row.input;
  for (const record of records) {
    const row = fields(record.value);
    const key = uidOf(row)?.[1] ?? record;
    rollouts.get(key)?.push(record) ?? rollouts.set(key, [record]);
    outputsOfGroup.get(groupOf(row))?.push(row.output) ?? outputsOfGroup.set(groupOf(row), [row.output]);
  }
  const step = fields(records[0]?.value).step;
  const ids = new Map([...outputsOfGroup].map(([group, outputs]) => [group, digest([step, group, outputs])]));
  for (const rollout of rollouts.values()) {
    const rows = rollout.map(({ value }) => fields(value));
    const { value, line } = rollout[0] as LogRecord;
    yield itemOf(value, line, (first) => toEpisode(rows, ids.get(groupOf(first)) ?? "", kind));
  }
}

/** Each row of a rollout is a branch. The last has its score. */
function toEpisode(rows: readonly Fields[], group: string, kind: string) {
  const transcript = new Transcript();
  for (const { input, output } of rows) {
    if (typeof input !== "string" || typeof output !== "string") throw new Error("not a row of a verl dump");
    transcript.at = undefined;
    transcript.follow({ role: "user", content: input });
    transcript.reply({ role: "assistant", content: output });
  }
  const [first = {}, last = {}] = [rows[0], rows.at(-1)];
  const [step, score] = [integer(last.step), finite(last.score)];
  if (step === undefined) throw new Error("not a row of a verl dump: it has no step");
  const own = others(last, ["input", "output", "gts", "score", "step"]);
  return episodeOf(
    {
      env: { id: text(last.data_source) ?? "" },
      task: { type: "VerlPrompt", data: { prompt: first.input as string, answer: first.gts ?? undefined } },
      group: { id: group },
      run: { type: "train", id: "verl", work: { type: kind, step } },
    },
    {
      agent: { config: {} },
      ...transcript.toTrace(own),
      rewards: { score: score === undefined ? null : { score } },
      metrics: numbersOf(own),
    },
  );
}
