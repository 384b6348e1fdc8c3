import type { Source } from "@episodekit/reader";
import { type Fields, fields, finite, integer, items, text, toTool, toUsage } from "@episodekit/recorder/messages";
import { parseJson } from "@episodekit/schema/exact";
import { convertRows, identity, others } from "./common.ts";
import * as recognize from "./recognize.ts";
import { episodeOf, Transcript } from "./transcript.ts";

/** Each is the dotted path of a member of the rows. */
export type ChatOptions = {
  /** By default `reward`, if the rows have it. */
  readonly reward?: string | undefined;
  /** What is equal for the attempts at one task. By default the messages before the first reply. */
  readonly task?: string | undefined;
  readonly env?: string | undefined;
  /** By default `model`. */
  readonly model?: string | undefined;
  /** Makes it a training run. */
  readonly step?: string | undefined;
};

const at = (row: Fields, path: string): unknown =>
  row[path] ?? path.split(".").reduce<unknown>((inner, key) => fields(inner)[key], row);

/** JSON Lines whose rows have `messages` in the shape of OpenAI's chat API. */
export function chat(options: ChatOptions = {}): Source {
  return {
    ...identity("chat", options, ["reward", "task", "env", "model", "step"]),
    recognizes: recognize.isChat,
    async describe(log) {
      const isScored = options.reward !== undefined || "reward" in fields(await log.first());
      const note =
        "These rows are read without a reward. --source chat,reward=KEY,task=KEY names their reward and task.";
      return { notes: isScored ? [] : [note] };
    },
    read: (file) => convertRows(file, (row) => toEpisode(row, options)),
  };
}

function toEpisode(row: Fields, options: ChatOptions) {
  const written = items(row.messages);
  if (written.length === 0 || written.some(({ role }) => typeof role !== "string")) {
    throw new Error("messages: expected a list of messages, each with a role");
  }
  const named = (option: keyof ChatOptions) => {
    const value = at(row, options[option] ?? option);
    if (options[option] !== undefined && value === undefined) throw new Error(`it has no ${options[option]}`);
    return value;
  };
  const reward = named("reward");
  const score = typeof reward === "boolean" || text(reward)?.trim() ? finite(Number(reward)) : finite(reward);
  if (score === undefined && reward != null) throw new Error(`its ${options.reward ?? "reward"} is not a number`);
  const step = options.step === undefined ? undefined : integer(named("step"));
  const key = options.task === undefined ? undefined : named("task");
  const model = text(named("model"));

  const transcript = new Transcript();
  const messages = transcript.fromChat(written);
  // A weight of 0 marks a reply that is only an example.
  const isReply = (index: number) => messages[index]?.role === "assistant" && written[index]?.weight !== 0;
  for (const [index, message] of messages.entries()) {
    if (isReply(index)) transcript.reply(message, { model });
    else transcript.follow(message);
  }
  Object.assign(transcript.calls.at(-1) ?? {}, { usage: toUsage(row.usage) });
  const firstReply = messages.findIndex((_, index) => isReply(index));
  const name = key == null || typeof key === "string" ? text(key) : JSON.stringify(key);
  const tools = items(typeof row.tools === "string" ? parseJson(row.tools) : row.tools);
  return episodeOf(
    {
      env: { id: text(named("env")) ?? "" },
      task: {
        type: "Chat",
        data: { name, prompt: firstReply < 0 ? messages : messages.slice(0, firstReply) },
        key: name,
      },
      run: step === undefined ? undefined : { type: "train", id: "chat", work: { type: "train", step } },
    },
    {
      agent: { config: { model } },
      tools: tools.map((tool) => toTool(fields(tool.function ?? tool))),
      ...transcript.toTrace(others(row, ["messages", "tools"])),
      rewards: reward === undefined ? {} : { reward: score === undefined ? null : { score } },
    },
  );
}
