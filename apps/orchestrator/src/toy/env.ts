import { defineEnv } from "../env/define-env.ts";

const TERMS = [
  [1, 1],
  [2, 1],
  [0, 5],
  [4, 2],
  [3, 4],
  [2, 7],
] as const;

const toyTasks = TERMS.map(([x, y]) => ({ prompt: `What is ${x} + ${y}?`, answer: x + y }));

/** Two solvers answer a sum. Most of the reward is a fixed judge's verdict, and the rest is for being off by at most 1. */
export const toyEnv = defineEnv({
  id: "toy-sums",
  tasks: toyTasks,
  agents: { solver: {}, judge: { trainable: false } },

  async run({ task, agents }) {
    const [a, b] = await Promise.all([agents.solver.run(), agents.solver.run()]);
    const judge = await agents.judge.run({
      prompt: `${task.prompt} A says ${a.reply}. B says ${b.reply}. Who is right?`,
    });
    for (const [name, solver] of Object.entries({ A: a, B: b })) {
      solver.reward("judged_right", [name, "Both"].includes(judge.reply), { weight: 0.9 });
      solver.reward("close", Math.abs(Number(solver.reply) - task.answer) <= 1, { weight: 0.1 });
    }
  },
});
