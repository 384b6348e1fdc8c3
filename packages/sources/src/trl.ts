import { basename, dirname } from "node:path";
import type { LogPath, LogRecord, RunDescription, Source } from "@episodekit/reader";
import { type Fields, fields, finite, integer } from "@episodekit/recorder/messages";
import type { Message } from "@episodekit/schema";
import { digest, identity, itemOf, others } from "./common.ts";
import * as recognize from "./recognize.ts";
import { episodeOf, Transcript } from "./transcript.ts";

/** `weight.NAME` is the weight of a reward function. Once one is given, the columns that have none are metrics. */
export type TrlOptions = { readonly [option: `weight.${string}`]: string };

type Weights = Readonly<Record<string, number>>;

const OWN_COLUMNS = ["step", "prompt", "completion", "advantage"];
/** The weights are checked on this many files at the start of a run. */
const FILES_TO_CHECK = 4;

/** The `completions` that TRL's GRPO and RLOO trainers log: their folder, one file of it, or its rows as JSON. */
export function trl(options: TrlOptions = {}): Source {
  const given = Object.entries(options).map(([key, value]) => [key.slice("weight.".length), Number(value)] as const);
  const source = identity("trl", options, ["weight."]);
  if (given.some(([, weight]) => !Number.isFinite(weight))) throw new TypeError("a weight must be a number");
  return {
    ...source,
    recognizes: recognize.trl,
    describe: (log) => describe(log, Object.fromEntries(given)),
    files: filesOf,
    async *read(file, { config }) {
      const weights = fields(fields(config).reward_weights) as Weights;
      for await (const group of groupsOf(file)) {
        const id = digest(group.map(({ value }) => value));
        yield* group.map(({ value, line }) => itemOf(value, line, (row) => toEpisode(row, id, weights)));
      }
    },
  };
}

const filesOf = (log: LogPath) => log.names?.filter((name) => recognize.TRL_FILE.test(name)) ?? [log.name];

async function* rowsOf(file: LogPath): AsyncGenerator<LogRecord> {
  if (!file.name.endsWith(".parquet") && !(await file.head()).startsWith("PAR1")) return yield* file.records();
  const { readParquetRecords } = await import("@episodekit/parquet");
  let line = 0;
  for await (const value of readParquetRecords(file.path)) yield { value, line: ++line };
}

/** TRL writes no group id. A group is a stretch of rows with one step and prompt. */
async function* groupsOf(file: LogPath): AsyncGenerator<LogRecord[]> {
  let group: LogRecord[] = [];
  let last: string | undefined;
  for await (const record of rowsOf(file)) {
    const key = JSON.stringify([fields(record.value).step, fields(record.value).prompt]);
    if (key !== last && group.length > 0) {
      yield group;
      group = [];
    }
    group.push(record);
    last = key;
  }
  if (group.length > 0) yield group;
}

const scoreColumns = (row: Fields) =>
  Object.keys(row).filter(
    (name) => !OWN_COLUMNS.includes(name) && (row[name] === null || typeof row[name] === "number"),
  );

/**
 * TRL records neither its weights nor which columns are rewards. Its default, 1 for each, is taken only if it accounts
 * for the advantages that it did record.
 */
async function describe(log: LogPath, given: Weights): Promise<RunDescription> {
  const groups: Fields[][] = [];
  for (const name of filesOf(log).slice(0, FILES_TO_CHECK)) {
    try {
      for await (const group of groupsOf(log.at(name))) {
        if (groups.push(group.map(({ value }) => fields(value))) >= 1000) break;
      }
    } catch {
      // Reading the run reports a damaged file.
    }
  }
  const columns = [...new Set(groups.flat().flatMap(scoreColumns))];
  const unknown = Object.keys(given).find((name) => !columns.includes(name));
  if (unknown) throw new Error(`there is no score named ${unknown}. The scores are ${columns.join(", ")}`);

  const remedy = "--source trl,weight.NAME=NUMBER,... gives the run's own.";
  const isGiven = Object.keys(given).length > 0;
  const isDefault = !isGiven && (columns.length <= 1 || explainsAdvantages(groups, columns));
  const note = isDefault
    ? `TRL does not record its reward weights. Each is taken as 1, its default, which agrees with the advantages. ${remedy}`
    : `TRL does not record its reward weights, and the advantages do not show that each is 1, so ${columns.join(", ")} are read as metrics and the reward is unknown. ${remedy}`;
  return {
    // The folder is always named `completions`, inside the one that the user named.
    name: log.names ? basename(log.name === "completions" ? dirname(log.path) : log.path) : undefined,
    kind: "train",
    config: { reward_weights: isDefault ? Object.fromEntries(columns.map((name) => [name, 1])) : given },
    notes: isGiven || columns.length <= 1 ? [] : [note],
  };
}

/** Whether, within each group, the advantages are a positive multiple of the sums' distances from their mean. */
function explainsAdvantages(groups: readonly (readonly Fields[])[], columns: readonly string[]): boolean {
  // A longer stretch is two groups that happen to have one prompt.
  const size = groups.map(({ length }) => length).sort((a, b) => a - b)[groups.length >> 1];
  const unit = (values: number[]) => {
    const mean = values.reduce((a, b) => a + b) / values.length;
    const length = Math.hypot(...values.map((value) => value - mean));
    return values.map((value) => (length < 1e-5 ? 0 : (value - mean) / length));
  };
  return groups.every((rows) => {
    if (rows.some(({ advantage }) => advantage === undefined)) return false;
    const sums = unit(rows.map((row) => columns.reduce((sum, name) => sum + (finite(row[name]) ?? 0), 0)));
    const advantages = unit(rows.map(({ advantage }) => finite(advantage) ?? 0));
    return rows.length !== size || sums.every((value, index) => Math.abs(value - (advantages[index] ?? 0)) < 0.01);
  });
}

function toEpisode(row: Fields, group: string, weights: Weights) {
  const step = integer(row.step);
  if (step === undefined || row.completion == null) throw new Error("not a row of TRL's completions");
  const transcript = new Transcript();
  const messagesOf = (value: unknown, role: string): Message[] =>
    typeof value === "string" ? [{ role, content: value }] : transcript.fromChat(value);
  const prompt = messagesOf(row.prompt, "user");
  for (const message of prompt) transcript.follow(message);
  for (const message of messagesOf(row.completion, "assistant")) {
    if (message.role === "assistant") transcript.reply(message);
    else transcript.follow(message);
  }
  const scores = scoreColumns(row).map((name) => [name, finite(row[name]) ?? null] as const);
  const isReward = ([name]: (typeof scores)[number]) => Object.hasOwn(weights, name);
  const rewards = scores
    .filter(isReward)
    .map(([name, score]) => [name, score === null ? null : { score, weight: weights[name] }]);
  return episodeOf(
    {
      task: { type: "TrlPrompt", data: { prompt: typeof row.prompt === "string" ? row.prompt : prompt } },
      group: { id: group },
      run: { type: "train", id: "trl", work: { type: "train", step } },
    },
    {
      agent: { config: {} },
      ...transcript.toTrace(others(row, ["step", "prompt", "completion", ...scores.map(([name]) => name)])),
      rewards: Object.fromEntries(rewards),
      metrics: Object.fromEntries(scores.filter((score) => !isReward(score))),
    },
  );
}
