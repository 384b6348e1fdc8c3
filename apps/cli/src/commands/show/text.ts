import {
  digestEpisode,
  episodeTotals,
  type RulesOptions,
  type TraceDigest,
  type TranscriptEntry,
  transcript,
  unescapeJson,
} from "@episodekit/aggregates";
import type { EpisodeItem } from "@episodekit/reader";
import type { ContentPart, RecordedError, Trace } from "@episodekit/schema";
import { printable } from "@episodekit/sink";
import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import { fit, paint, status, table } from "../../layout.ts";

const FIELD_WIDTH = 200;
/** A part that cannot be read may be megabytes of audio. */
const RAW_WIDTH = 2000;
const ROLE_COLOURS = new Map(
  Object.entries({ system: "magenta", user: "blue", assistant: "green", tool: "yellow" } as const),
);

const dim = (text: string) => paint("dim", text);
const facts = (all: readonly string[]) => dim(printable(all.join(" · ")));
const indent = (lines: readonly string[]) => lines.map((line) => line && `  ${line}`);

/** A record's text behind a gutter, so that no line of it can pass for one of ours. */
function quote(text: string, style?: "dim" | "red"): string[] {
  const lines = printable(text.replaceAll("\r\n", "\n").replace(/\n$/, ""), { multiline: true }).split("\n");
  return lines.map((line) => `${dim("│")} ${style ? paint(style, line) : line}`);
}

export function describeEpisode({ episode, file, line, kind, step }: EpisodeItem, { rules }: RulesOptions): string[] {
  const digest = digestEpisode(episode, { rules, kind, step });
  const totals = episodeTotals(digest);
  const { traces } = digest;
  const about = [["file", `${file}:${line}`], ...wording.episodeFields(episode, digest)];
  return [
    `${paint("bold", `Episode ${printable(episode.id)}`)}  ${status({ ...totals, ok: episode.ok })}  reward ${format.number(totals.reward)}`,
    ...indent(fields(about)),
    ...indent(episode.errors.flatMap((error) => describeError("Episode error", error))),
    ...episode.traces.flatMap((trace, index) => {
      const title = `Trace ${index + 1} of ${traces.length}`;
      return describeTrace(title, trace, traces[index] as TraceDigest);
    }),
  ];
}

function fields(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map(([name = "", text = ""]) => [dim(fit(name, 30)), fit(text, FIELD_WIDTH)]);
  return table(cells, "ll");
}

function describeTrace(title: string, trace: Trace, digest: TraceDigest): string[] {
  const passages = transcript(trace);
  const body = passages.flatMap((passage, index) => [
    ...(passages.length > 1
      ? [
          "",
          `${paint(["bold", "cyan"], wording.branch(passage))}  ${index > 0 ? dim(wording.fork(passage)) : ""}`.trimEnd(),
        ]
      : []),
    ...passage.entries.flatMap(describeMessage),
  ]);
  const outcome = wording.traceFields(trace);
  return [
    "",
    `${paint("bold", `${title}: ${printable(digest.agent)}`)}  ${status(digest)}  reward ${digest.scores.length > 0 ? format.number(digest.reward) : "-"}`,
    ...indent([
      facts(wording.traceFacts(digest)),
      ...(trace.tools.length > 0 ? [facts([`tools: ${trace.tools.map((tool) => tool.name).join(", ")}`])] : []),
      ...body,
      ...(trace.root_reply == null ? [] : ["", paint("bold", "Answer"), ...quote(trace.root_reply)]),
      ...wording.traceErrors(trace).flatMap(({ title, error }) => describeError(title, error)),
      ...(outcome.length > 0 ? ["", ...fields(outcome)] : []),
    ]),
  ];
}

function describeMessage(entry: TranscriptEntry): string[] {
  const { role, content, reasoning_content: reasoning, tool_calls: calls } = entry.message;
  const texts = typeof content === "string" ? [content] : (content ?? []).map(describePart);
  const name = paint(["bold", ROLE_COLOURS.get(role) ?? "cyan"], printable(role));
  return [
    "",
    `${dim(`[${entry.node}]`)} ${name}  ${facts(wording.messageFacts(entry))}`.trimEnd(),
    ...(reasoning
      ? [dim("reasoning"), ...quote(reasoning, "dim"), ...(texts.some(Boolean) ? [dim("reply")] : [])]
      : []),
    ...texts.flatMap((text) => (text === "" ? [] : quote(text))),
    ...(calls ?? []).flatMap((call) => [
      `${dim("calls")} ${paint("yellow", printable(call.name))}  ${facts([call.id])}`,
      ...quote(unescapeJson(call.arguments)),
    ]),
    ...(entry.unread ?? []).flatMap((raw) => [dim("could not be read"), ...quote(fit(raw, RAW_WIDTH))]),
  ];
}

function describePart(part: ContentPart): string {
  const { text, image_url: image } = part;
  if (!image) return text ?? fit(wording.rawPart(part), RAW_WIDTH);
  const embedded = /^data:([^;,]*)/.exec(image.url);
  return `[image: ${embedded ? `${embedded[1]}, ${format.plural(image.url.length, "character")}` : image.url}]`;
}

function describeError(title: string, error: RecordedError): string[] {
  const { message, traceback } = error;
  const name = printable(wording.errorName(error));
  return [
    "",
    paint(["bold", "red"], `${title}: ${name}`),
    ...quote(message, "red"),
    ...(traceback ? quote(traceback, "dim") : []),
  ];
}
