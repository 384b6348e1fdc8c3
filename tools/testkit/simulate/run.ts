import { attempt } from "./attempt.ts";
import { type Conditions, drawEnvironment, drawSize, drawTrouble, type Environment, type Trouble } from "./plan.ts";
import { seeded } from "./random.ts";

interface Options {
  seed: number;
  /** It is planted in the first environment. Without one the run is healthy. */
  trouble?: Trouble;
  maxEpisodes?: number;
  /** Overrides what was drawn. `groups` is for each step and environment. One step makes an evaluation. */
  size?: Partial<ReturnType<typeof drawSize>>;
}

const NEVER = { start: 0, end: 0 };
const AGENT_SPAN = { ...NEVER, model: { duration: 0 }, harness: { duration: 0 } };

/** What a digest reads. With these a record needs no parsing, which would take most of a measurement's time. */
const EMPTY_TRACE = {
  agent: { config: { model: "policy" }, name: "agent", trainable: true },
  nodes: [],
  calls: [],
  errors: [],
  extra_usage: [],
  rewards: {},
  metrics: {},
  info: {},
  timing: { start: 0, boot: NEVER, setup: NEVER, agent: AGENT_SPAN, finalize: NEVER, scoring: NEVER },
};

const ENVIRONMENTS = ["math", "code", "search"];

/** An invented run as current episode records, with what was planted in it. The seed decides everything else. */
export function simulateRun({ seed, trouble, maxEpisodes = 2000, size: given }: Options) {
  const random = seeded(seed);
  const size = { ...drawSize(random, maxEpisodes, trouble), ...given };
  const { steps, groups, groupSize } = size;
  const lag = random.pick([0, 0.5, 1, 2, 3]);
  const envs = ENVIRONMENTS.slice(0, size.envs).map((name, at) =>
    drawEnvironment(random, name, lag, at === 0 ? trouble : undefined),
  );
  const planted = trouble && drawTrouble(random, trouble, steps);
  const hasLogprobs = trouble === "logprob-mismatch" || random.chance(0.4);
  const evalEvery = steps >= 20 && random.chance(0.5) ? steps / 4 : Number.POSITIVE_INFINITY;
  const stuckAt = random.pick([[0], [1], [0, 1]]);
  const records: object[] = [];

  function addGroup(env: Environment, now: Conditions, type: "train" | "eval", step: number, idx: number) {
    const ofTask = seeded(seed ^ Math.imul(idx + 1, 7919 + 2 * envs.indexOf(env)));
    const shared = {
      ease: env.spread * ofTask.normal(),
      wordiness: Math.exp(0.35 * ofTask.normal()),
      fails: random.chance(now.errors * env.groupFailures),
      stuckAt: random.chance(now.stuck) ? random.pick(stuckAt) : undefined,
    };
    const task = { type: "Task", key: `${env.name}-${idx}`, data: { idx, prompt: `Question ${idx}` } };
    const age = type === "eval" ? 0 : Math.max(0, Math.round(now.lag + random.between(-1, 1)));
    const policy = { start: Math.max(0, step - 1 - age), end: step - 1 };
    const training = {
      group: { id: `group-${records.length}` },
      run: { type: "train", id: "simulated", work: { type, step, policy } },
    };
    for (let member = 0; member < groupSize; member++) {
      const id = `episode-${records.length}`;
      const outcome = attempt(random, env, now, shared, hasLogprobs && type === "train");
      const trace = { id: `${id}-trace`, task, ...EMPTY_TRACE, ...outcome };
      records.push({
        id,
        env: { id: env.name },
        task,
        ...(steps > 1 && training),
        ok: trace.ok,
        errors: [],
        traces: [trace],
      });
    }
  }

  for (let step = 1; step <= steps; step++) {
    for (const [at, env] of envs.entries()) {
      const healthy = env.at(steps === 1 ? random.between(0, 1) : (step - 1) / (steps - 1));
      const now = planted && at === 0 ? planted.apply(healthy, step) : healthy;
      for (let group = 0; group < groups; group++) {
        addGroup(env, now, steps === 1 ? "eval" : "train", step, ((step - 1) * groups + group) % env.tasks);
      }
      for (let task = 0; step % evalEvery === 0 && task < 16; task++)
        addGroup(env, healthy, "eval", step, 2_000_000 + task);
    }
  }
  return { records, size, planted: planted && { env: "math", from: planted.from, to: planted.to } };
}
