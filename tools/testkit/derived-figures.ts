/**
 * An episode's `aggregates` and `details`, in the form of the conformance vectors. The aggregates package is passed
 * in, because its own tests depend on this one.
 */
export function derivedFigures(library, episode, options) {
  const { branches, byAgent, duration, isTruncated, lastError, lastReply, reward } = library;
  const { traces } = episode;
  const counts = (subject) => ({
    num_turns: library.numTurns(subject),
    num_input_tokens: library.numInputTokens(subject, options),
    num_output_tokens: library.numOutputTokens(subject, options),
    num_total_tokens: library.numTotalTokens(subject, options),
    usage: library.usage(subject),
  });

  const aggregates = {
    episode_id: episode.id,
    env_id: episode.env.id,
    ok: episode.ok,
    num_traces: traces.length,
    ...counts(episode),
    rewards: traces.map(reward),
    agent_seconds: traces.map((trace) => duration(trace.timing.agent)),
    last_error_type: lastError(episode)?.type ?? null,
    trace_error_types: traces.map((trace) => lastError(trace)?.type ?? null),
    final_text: traces.length > 0 ? lastReply(traces.at(-1)) : null,
  };
  const details = {
    by_agent: [...byAgent(episode)].map(([name, group]) => [name, group.map((trace) => traces.indexOf(trace))]),
    traces: traces.map((trace) => ({
      is_truncated: isTruncated(trace, options),
      ...counts(trace),
      branches: branches(trace).map((branch) => ({
        nodes: branch.indexes(),
        num_input_tokens: branch.numInputTokens,
        num_output_tokens: branch.numOutputTokens,
        num_total_tokens: branch.numTotalTokens,
        ...(!branch.trainable && { trainable: false }),
      })),
    })),
  };
  return [aggregates, details];
}
