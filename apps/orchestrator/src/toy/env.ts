import { defineEnv } from "../env/define-env.ts";

export const toyTasks = ["1 + 1", "2 + 1", "0 + 5", "4 + 2", "3 + 4", "2 + 7"].map((sum) => ({
  prompt: `What is ${sum}?`,
}));

/** Two solvers answer a sum. A fixed judge says which of them are right, and that is their reward. */
export const toyEnv = defineEnv({
  id: "toy-sums",
  tasks: toyTasks,
  agents: { solver: {}, judge: { trainable: false } },

  async run({ task, agents }) {
    const [a, b] = await Promise.all([agents.solver.run(), agents.solver.run()]);
    const judge = await agents.judge.run({
      prompt: `${task.prompt} A says ${a.reply}. B says ${b.reply}. Who is right?`,
    });
    a.reward("judged_right", ["A", "Both"].includes(judge.reply));
    b.reward("judged_right", ["B", "Both"].includes(judge.reply));
  },
});
