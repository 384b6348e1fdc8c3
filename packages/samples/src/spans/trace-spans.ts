import { advantageOf, modelName, promptSize, type TraceDigest } from "@episodekit/aggregates";
import type { Call, Trace } from "@episodekit/schema";
import { toolCallsOf } from "../tool-call-rows.ts";
import type { TraceKeys } from "../trace-keys.ts";
import { type ContentWriter, toolName } from "./content.ts";
import { History } from "./history.ts";
import { ATTR, PROVIDERS, SCORE_EVENT } from "./names.ts";
import { type Interval, makeSpan, type Span, type Sparse, spanIdOf } from "./span.ts";
import { interval } from "./times.ts";

export interface TraceContext {
  readonly traceId: string;
  /** The trace's place in its episode. */
  readonly index: number;
  readonly keys: TraceKeys;
  readonly digest: TraceDigest;
  readonly time: Interval;
  readonly model: string | undefined;
  readonly provider: string | undefined;
  /** Absent unless messages are wanted. */
  readonly content: ContentWriter | undefined;
}

/** Back ends order spans by their start, so those with no recorded time are set this far apart. */
const TICK_SECONDS = 5e-6;

/** The spans of a trace's model calls and tool calls, then the agent's own. */
export function traceSpans(trace: Trace, context: TraceContext): Span[] {
  const { traceId, index, digest, time, content } = context;
  const path = [trace.id, index];
  const parentSpanId = spanIdOf(traceId, path);
  const model = modelName(trace) ?? context.model;
  const shared = { [ATTR.provider]: context.provider ?? providerOf(trace) };
  const history = new History(trace.nodes);
  const spans: Span[] = [];
  /** For each reply, the time between its call and the next. */
  const gaps = new Map<number, Interval>();

  const calls = callsOf(trace);
  let previousEnd = time.start;
  for (const [place, call] of calls.entries()) {
    const callTime = interval(call.time, previousEnd + 2 * TICK_SECONDS);
    previousEnd = callTime.end;
    const next = calls[place + 1]?.time.start ?? trace.timing.agent.end;
    const gap = { start: callTime.estimated ? 0 : callTime.end, end: next };
    if (call.node != null) gaps.set(call.node, interval(gap, callTime.end + TICK_SECONDS));
    const subject = call.model ?? model;
    const messages = content && messagesOf(call, trace, history, content);
    const attributes = { ...shared, [ATTR.model]: subject, ...callAttributes(call), ...messages };
    const own = { path: [...path, "call", place], parentSpanId, time: callTime, error: call.error };
    spans.push(makeSpan(traceId, { ...own, operation: "chat", subject, attributes }));
  }

  for (const [place, call] of toolCallsOf(trace, context.keys).entries()) {
    const subject = toolName(call);
    const attributes = {
      [ATTR.toolName]: subject,
      [ATTR.toolType]: "function",
      [ATTR.toolCallId]: call.tool_call_id,
      [ATTR.toolArguments]: content?.text(call.arguments),
      [ATTR.toolResult]: call.result === null ? null : content?.text(call.result),
    };
    const own = { path: [...path, "tool", place], parentSpanId, operation: "execute_tool", subject } as const;
    spans.push(makeSpan(traceId, { ...own, time: { ...(gaps.get(call.node) ?? time), estimated: true }, attributes }));
  }

  const attributes = {
    ...shared,
    [ATTR.agent]: trace.agent.name,
    [ATTR.model]: model,
    ...outcomeAttributes(trace, digest),
    ...(content && {
      ...promptAndReply(trace, content),
      [ATTR.tools]: content.tools(toolsOf(trace)),
      "episodekit.trailing_messages": content.input(history.rest()),
    }),
  };
  const events = digest.scores.map(([name, score]) => ({
    name: SCORE_EVENT,
    attributes: { [ATTR.scoreName]: name, [ATTR.scoreValue]: score },
  }));
  const error = trace.ok ? null : (trace.errors.at(-1) ?? digest.errors.at(-1) ?? UNEXPLAINED);
  const own = {
    path,
    parentSpanId: spanIdOf(traceId, []),
    operation: "invoke_agent",
    subject: trace.agent.name,
  } as const;
  return [...spans, makeSpan(traceId, { ...own, time, error, attributes, events })];
}

const UNEXPLAINED = { type: "Unknown", message: "failed, and recorded no error" };

/** An agent's input and output are its first prompt and its last reply. */
function promptAndReply({ nodes, calls }: Trace, content: ContentWriter): Sparse {
  const first = nodes.findIndex(({ sampled }) => sampled);
  const last = nodes.findLastIndex(({ sampled }) => sampled);
  const history = new History(nodes);
  const call = calls.findLast(({ node }) => node === last);
  return {
    [ATTR.input]: content.input(first < 0 ? history.rest() : history.takePrompt(first).messages),
    [ATTR.output]: content.output(nodes[last]?.message, call && finishReason(call)),
  };
}

/** Older records have replies that no call names. Each gets one that says nothing else. */
function callsOf({ calls, nodes }: Trace): Call[] {
  const named = new Set(calls.map(({ node }) => node));
  const unnamed = nodes.flatMap(({ sampled }, node) => (sampled && !named.has(node) ? [node] : []));
  return [...calls, ...unnamed.map((node) => ({ node, time: { start: 0, end: 0 } }))];
}

function finishReason({ native_finish_reason, finish_reason }: Call): string | undefined {
  return native_finish_reason ?? (finish_reason === "tool_calls" ? "tool_call" : finish_reason) ?? undefined;
}

function callAttributes(call: Call): Sparse {
  const { sampling, usage } = call;
  const reason = finishReason(call);
  return {
    [ATTR.temperature]: sampling?.temperature,
    [ATTR.topP]: sampling?.top_p,
    [ATTR.maxTokens]: sampling?.max_tokens,
    [ATTR.finishReasons]: reason ? [reason] : null,
    [ATTR.inputTokens]: usage && promptSize(usage),
    [ATTR.outputTokens]: usage?.completion_tokens,
    [ATTR.cachedTokens]: usage?.cached_input_tokens,
    [ATTR.reasoningTokens]: usage?.reasoning_tokens,
    [ATTR.cost]: usage?.cost,
    "episodekit.cost": usage?.cost,
  };
}

function messagesOf(call: Call, { nodes }: Trace, history: History, content: ContentWriter): Sparse {
  if (call.node == null || !nodes[call.node]) return {};
  const { messages, omitted } = history.takePrompt(call.node);
  return {
    [ATTR.input]: content.input(messages),
    [ATTR.output]: content.output(nodes[call.node]?.message, finishReason(call)),
    "episodekit.input.omitted_messages": omitted || null,
  };
}

function outcomeAttributes(trace: Trace, digest: TraceDigest): Sparse {
  return {
    "episodekit.trace.id": trace.id,
    "episodekit.trainable": digest.trainable,
    "episodekit.reward": digest.reward,
    "episodekit.advantage": advantageOf(trace),
    "episodekit.dropped": digest.dropped,
    "episodekit.truncated": digest.truncated,
    "episodekit.stop_condition": digest.stopCondition,
    ...Object.fromEntries(digest.scores.map(([name, score]) => [`episodekit.scores.${name}`, score])),
    ...Object.fromEntries(digest.metrics.map(([name, value]) => [`episodekit.metrics.${name}`, value])),
  };
}

function toolsOf({ tools, nodes }: Trace) {
  const offered = [...tools, ...nodes.flatMap((node) => node.tools ?? [])];
  return [...new Map(offered.map((tool) => [toolName(tool), tool])).values()];
}

/** A record names no provider, so the host of its client stands for one. */
function providerOf({ agent }: Trace): string {
  const url: unknown = Object(agent.config.client).base_url;
  const host = typeof url === "string" && URL.canParse(url) ? new URL(url).hostname : "";
  return Object.entries(PROVIDERS).find(([domain]) => `.${host}`.endsWith(`.${domain}`))?.[1] ?? (host || "unknown");
}
