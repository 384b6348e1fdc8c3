// Harbor's Agent Trajectory Interchange Format. Its steps are a list, so each branch of a trace is one document.
import {
  type Branch,
  branches,
  modelName,
  promptSize,
  reward,
  scoredRewards,
  sumUsage,
  taskKey,
} from "@episodekit/aggregates";
import type { Call, Episode, Message, ToolCall, Trace, TraceNode } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";

/** 1.8 added only audio, and readers list the versions that they accept. */
const SCHEMA_VERSION = "ATIF-v1.7";

const IMAGE_TYPE = /^data:image\/(jpeg|png|gif|webp);base64,|^https?:[^?#]*\.(jpe?g|png|gif|webp)([?#]|$)/i;

export type AtifNote = "no-messages" | "part-not-in-atif";

export interface AtifOptions {
  /** Adds each call's token ids and logprobs. Every call repeats its whole prompt, so this grows with the square. */
  readonly tokenIds?: boolean | undefined;
  /** Stores the image of a `data:` URL, and gives its path from the document. By default the URL is the path. */
  readonly saveImage?: ((url: string, extension: string) => string) | undefined;
  readonly onNote?: ((note: AtifNote) => void) | undefined;
}

interface Step {
  readonly step_id: number;
  readonly source: "system" | "user" | "agent";
  readonly tool_calls?: readonly { readonly tool_call_id: string }[] | undefined;
  observation?: { readonly results: object[] };
  readonly [member: string]: unknown;
}

export interface AtifTrajectory {
  readonly trajectory_id: string;
  readonly steps: readonly Step[];
  readonly [member: string]: unknown;
}

/** An episode's trajectories. A member that is undefined is to be left out, as `stringifyExact` does. */
export function atifTrajectories(episode: Episode, options: AtifOptions = {}): AtifTrajectory[] {
  if (episode.traces.every(({ nodes }) => nodes.length === 0)) options.onNote?.("no-messages");
  return episode.traces.flatMap((trace) => {
    const written = new Set<number>();
    const calls = new Map(trace.calls.map((call) => [call.node, call]));
    return branches(trace).map((branch, index) => {
      const { steps, usage } = stepsOf(trace, branch, { ...options, written, calls });
      const tools = trace.nodes[branch.indexes()[0] as number]?.tools ?? trace.tools;
      return {
        schema_version: SCHEMA_VERSION,
        session_id: episode.id,
        trajectory_id: `${trace.id}-${index}`,
        agent: {
          name: trace.agent.name,
          version: trace.verifiers?.version ?? "unknown",
          model_name: modelName(trace) ?? undefined,
          tool_definitions: some(
            tools.map(({ name, description, parameters }) => ({
              type: "function",
              function: { name, description, parameters },
            })),
          ),
        },
        steps,
        final_metrics: {
          total_prompt_tokens: usage ? promptSize(usage) : undefined,
          total_completion_tokens: usage?.completion_tokens,
          total_cached_tokens: usage?.cached_input_tokens ?? undefined,
          total_cost_usd: usage?.cost ?? undefined,
          total_steps: steps.length,
        },
        extra: outcomeOf(episode, trace),
      };
    });
  });
}

const some = <Item>(list: Item[]) => (list.length > 0 ? list : undefined);

/** ATIF has no fields for these. */
function outcomeOf(episode: Episode, trace: Trace) {
  return {
    env: episode.env.id,
    task: { key: taskKey(episode), data: episode.task.data },
    reward: [...scoredRewards(trace)].length > 0 && trace.dropped == null ? reward(trace) : undefined,
    rewards: trace.rewards,
    metrics: trace.metrics,
    trainable: trace.agent.trainable,
    ok: trace.ok,
    dropped: trace.dropped ?? undefined,
    stop_condition: trace.stop_condition ?? undefined,
    errors: [...episode.errors, ...trace.errors],
  };
}

interface TraceContext extends AtifOptions {
  /** The nodes that an earlier branch of the trace has written. */
  readonly written: Set<number>;
  readonly calls: ReadonlyMap<Call["node"], Call>;
}

function stepsOf(trace: Trace, branch: Branch, context: TraceContext) {
  const steps: Step[] = [];
  const usages: Call["usage"][] = [];
  let tokens: readonly number[] = [];
  for (const index of branch.indexes()) {
    const node = trace.nodes[index] as TraceNode;
    const { message, sampled, timestamp } = node;
    const isCopy = context.written.has(index);
    context.written.add(index);
    const time = new Date(timestamp * 1000);
    const common = {
      step_id: steps.length + 1,
      timestamp: timestamp > 0 && time.getUTCFullYear() <= 9999 ? time.toISOString() : undefined,
      is_copied_context: isCopy || undefined,
    };
    const content = contentOf(message, context);
    if (message.role === "tool") {
      // A result goes into the step that asked for it.
      const step = steps.at(-1) ?? { ...common, source: "system", message: "" };
      if (steps.length === 0) steps.push(step);
      const call = step.tool_calls?.find(({ tool_call_id }) => tool_call_id === message.tool_call_id);
      step.observation ??= { results: [] };
      step.observation.results.push({ source_call_id: call?.tool_call_id, content });
    } else if (message.role === "assistant") {
      const call = context.calls.get(index);
      const reasoning_content = message.reasoning_content ?? undefined;
      const isCounted = sampled && !isCopy;
      if (isCounted) usages.push(call?.usage);
      steps.push({
        ...common,
        source: "agent",
        model_name: call?.model ?? undefined,
        message: content,
        // A step that no model produced may not have this member.
        ...(sampled ? { reasoning_content } : { extra: reasoning_content ? { reasoning_content } : undefined }),
        tool_calls: some((message.tool_calls ?? []).map(toolCallOf)),
        llm_call_count: sampled ? 1 : 0,
        metrics: isCounted ? metricsOf(call, context.tokenIds ? tokensOf(node, tokens) : undefined) : undefined,
      });
    } else {
      steps.push({ ...common, source: message.role === "system" ? "system" : "user", message: content });
    }
    if (context.tokenIds) tokens = tokens.concat(node.token_ids);
  }
  return { steps, usage: sumUsage(usages) };
}

function toolCallOf({ id, name, arguments: text }: ToolCall) {
  const call = { tool_call_id: id, function_name: name };
  try {
    if (text.trimStart().startsWith("{")) return { ...call, arguments: parseExact(text) };
  } catch {
    // A model's arguments need not be JSON.
  }
  return { ...call, arguments: {}, extra: { raw_arguments: text } };
}

function metricsOf(call: Call | undefined, tokens: object | undefined) {
  const usage = call?.usage;
  if (!usage) return tokens;
  const { completion_tokens, cached_input_tokens, reasoning_tokens, cost } = usage;
  return {
    prompt_tokens: promptSize(usage),
    completion_tokens,
    cached_tokens: cached_input_tokens ?? undefined,
    cost_usd: cost ?? undefined,
    ...tokens,
    extra: reasoning_tokens == null ? undefined : { reasoning_tokens },
  };
}

function tokensOf({ token_ids, mask, logprobs }: TraceNode, before: readonly number[]) {
  const first = mask.indexOf(true);
  if (first < 0) return undefined;
  return {
    prompt_token_ids: before.concat(token_ids.slice(0, first)),
    completion_token_ids: token_ids.filter((_, index) => mask[index]),
    // ATIF has no way to write a logprob that was not finite.
    logprobs: logprobs.includes(null) ? undefined : some([...logprobs]),
  };
}

function contentOf({ content }: Message, { saveImage, onNote }: AtifOptions) {
  if (content == null || typeof content === "string") return content ?? "";
  return content.map((part) => {
    if (part.type === "text") return { type: "text", text: part.text ?? "" };
    const url = part.image_url?.url ?? "";
    const [, inline, linked] = IMAGE_TYPE.exec(url) ?? [];
    const type = (inline ?? linked)?.toLowerCase().replace("jpg", "jpeg");
    if (type)
      return {
        type: "image",
        source: { media_type: `image/${type}`, path: (inline && saveImage?.(url, type)) || url },
      };
    onNote?.("part-not-in-atif");
    return { type: "text", text: `[${part.type}${/^https?:/.test(url) ? `: ${url}` : ""}]` };
  });
}
