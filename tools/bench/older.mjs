// The `eval` workload in the shapes of earlier releases of verifiers.
import { readFile, writeFile } from "node:fs/promises";

/** Before 0.3.1 the task and the run were the trace's, and a task had no key. */
function episodeOf030({ id, env, run, ok, errors, traces }) {
  const older = ({ task, request_rewrites: _request, response_rewrites: _response, ...trace }) => ({
    ...trace,
    verifiers: { version: "0.3.0" },
    run,
    task: { type: task.type, data: task.data },
  });
  return { id, env, ok, errors, traces: traces.map(older) };
}

/** A row of `results.jsonl`. It has no id of its own: the one in `info` lets `enlarge` make its copies differ. */
function classicRow({ id, task, traces: [trace] }) {
  const messages = trace.nodes.map(({ message }) => message);
  const opening = trace.nodes.findIndex(({ sampled }) => sampled);
  const terms = Object.entries(trace.rewards).filter(([, term]) => term);
  const metrics = { ...Object.fromEntries(terms.map(([name, { score }]) => [name, score])), ...trace.metrics };
  const tokens = (name) => trace.calls.reduce((sum, { usage }) => sum + (usage?.[name] ?? 0), 0);
  const span = ({ start = 0, end = 0 } = {}) => ({ start, end, duration: end - start });
  const { start, setup, agent, scoring } = trace.timing;
  return {
    example_id: task.data.idx,
    prompt: opening < 0 ? messages : messages.slice(0, opening),
    completion: opening < 0 ? [] : messages.slice(opening),
    answer: task.data.answer,
    info: { id },
    reward: terms.reduce((sum, [, { score, weight }]) => sum + score * weight, 0),
    error: trace.errors[0]?.message ?? null,
    timing: { start_time: start, setup: span(setup), generation: span(agent), scoring: span(scoring) },
    is_completed: true,
    is_truncated: false,
    stop_condition: trace.stop_condition,
    metrics,
    tool_defs: [],
    token_usage: { input_tokens: tokens("prompt_tokens"), output_tokens: tokens("completion_tokens") },
    ...metrics,
  };
}

const OLDER = { "0.3.0 records": episodeOf030, "classic rows": classicRow };

/** Writes a file's episodes in one of the `OLDER` shapes. */
export async function writeOlder(shape, source, target) {
  const lines = (await readFile(source, "utf8")).trimEnd().split("\n");
  await writeFile(
    target,
    lines.map((line) => `${JSON.stringify(OLDER[shape](JSON.parse(line)))}\n`),
  );
}
