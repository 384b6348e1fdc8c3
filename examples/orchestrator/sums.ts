import { defineEnv } from "@episodekit/orchestrator";

const calculator = {
  type: "function",
  function: {
    name: "add",
    description: "Add two integers.",
    parameters: {
      type: "object",
      properties: { a: { type: "integer" }, b: { type: "integer" } },
      required: ["a", "b"],
    },
  },
};

/** One agent that may use a calculator, rewarded for the right sum. */
export default defineEnv({
  id: "sums",

  tasks: Array.from({ length: 8 }, (_, index) => {
    const [a, b] = [17 * index + 2, 25 * index + 3];
    return { system_prompt: "Reply with the number only.", prompt: `What is ${a} + ${b}?`, answer: `${a + b}` };
  }),

  agents: {
    solver: {
      limits: { max_turns: 4 },
      async act({ messages, chat }) {
        for (;;) {
          const reply = await chat(messages, { tools: [calculator] });
          if (!reply.tool_calls?.length) return;
          messages.push(reply);
          for (const call of reply.tool_calls) {
            const { a, b } = JSON.parse(call.function.arguments);
            messages.push({ role: "tool", tool_call_id: call.id, content: `${a + b}` });
          }
        }
      },
      rewards: { correct: ({ task, reply }) => reply === task.answer },
      metrics: { used_calculator: ({ trace }) => trace.nodes.some((node) => node.message.role === "tool") },
    },
  },
});
