/** Sparse records for a test to vary. `toEpisode` fills in the rest. */

export const taskRecord = (data = {}) => ({ type: "Quiz", data: { idx: 0, prompt: "When is high tide?", ...data } });

/** A node. An assistant's is sampled. */
export const nodeRecord = (parent: number | null, role: string, content: unknown, message = {}) => ({
  parent,
  message: { role, content, ...message },
  sampled: role === "assistant",
});

export const traceRecord = (fields = {}) => ({
  task: taskRecord(),
  agent: { config: {} },
  nodes: [nodeRecord(null, "user", "When is high tide?"), nodeRecord(0, "assistant", "At two.")],
  ok: true,
  ...fields,
});

export const episodeRecord = (traces: object[] = [traceRecord()], fields = {}) => ({
  task: taskRecord(),
  ok: true,
  traces,
  ...fields,
});

/** A chain of `length` replies, each of which also has a leaf: as many branches as there is depth. */
export const combNodes = (length: number) =>
  Array.from({ length }, (_, step) => [
    nodeRecord(step === 0 ? null : 2 * step - 2, "assistant", "spine"),
    nodeRecord(2 * step, "user", "tooth"),
  ]).flat();
