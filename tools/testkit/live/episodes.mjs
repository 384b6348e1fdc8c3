/** An invented episode of one to three traces, some of which fail. */
export function newEpisode({ random, nextId, model }, run, info = {}) {
  const id = nextId();
  const idx = Math.floor(random() * 50);
  const task = { type: "Task", data: { idx, prompt: `Question ${idx}` } };
  const ok = random() > 0.15;
  const node = (parent, role, sampled) => ({
    parent,
    message: { role, content: sampled ? `Answer ${id}` : task.data.prompt },
    sampled,
    token_ids: [1, 2],
    mask: [sampled, sampled],
  });
  const trace = (number, trainable) => ({
    id: `${id}-t${number}`,
    task,
    agent: { config: { model }, trainable },
    ok,
    rewards: ok ? { correct: { score: Math.round(random()) } } : {},
    info,
    timing: { start: Math.floor(Date.now() / 1000) },
    nodes: [node(null, "user", false), ...Array(random() < 0.3 ? 2 : 1).fill(node(0, "assistant", true))],
  });
  const traces = [true, true, false].slice(0, 1 + Math.floor(3 * random() ** 2)).map((one, at) => trace(at, one));
  return { id, env: { id: "quiz" }, task, run, ok, traces };
}
