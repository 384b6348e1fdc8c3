// A sink program for the tests. A batch's id says how the program behaves.
import { writeSync } from "node:fs";
import { createInterface } from "node:readline";

const send = (message) => writeSync(3, `${JSON.stringify(message)}\n`);
const ok = (members) => send({ type: "ok", ...members });
let opened;

const batches = {
  // The state tells the test which process answered, and what it was opened with.
  report: () => ok({ state: JSON.stringify({ pid: process.pid, state: opened.state, finished: opened.finished }) }),
  crash: () => process.exit(3),
  hang: () => {},
  garbage: () => writeSync(3, "done\n"),
  save: () => send({ type: "save", state: "saved early" }),
  busy: () => send({ type: "error", kind: "retry", message: "busy", retry_after_ms: 50 }),
  noisy() {
    writeSync(1, '{"type":"error","message":"only printed"}\n');
    send({ type: "warn", message: "nearly full" });
    ok({ rejected: [{ episode_id: "a", reason: "too long" }], skipped: ["b"], state: null });
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (request.type === "open") opened = request;
  if (request.type === "hello") ok({ protocol: Number(process.argv[2] ?? 1), name: "test", max_episodes: 7 });
  else if (request.type === "check") {
    const { port, token } = request.options;
    ok(port === 80 ? { secrets: [token] } : { problems: [{ option: "port", message: "expected 80" }] });
  } else if (request.type === "episodes") batches[request.id]();
  else if (request.type === "saved") process.exit(4);
  else ok();
  if (request.type === "close") process.exit();
}
