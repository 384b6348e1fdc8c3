import { startEpisode } from "../src/index.ts";

/** An agent whose `fetch` gives scripted replies. A list is sent as a stream of events, and an object as JSON. */
export function scriptedAgent(path: string, options = {}, episode = startEpisode({ env: "sums", task: {} })) {
  const agent = episode.agent(options);
  const sent: unknown[] = [];

  async function call(body: object, reply: Response | object[] | object) {
    const send = agent.wrap(async () => {
      sent.push(body);
      if (reply instanceof Response) return reply;
      if (!Array.isArray(reply)) return Response.json(reply);
      const events = reply.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
      return new Response(events, { headers: { "content-type": "text/event-stream" } });
    });
    const response = await send(path, { method: "POST", body: JSON.stringify({ model: "tiny", ...body }) });
    await response.text();
    return response;
  }

  const finish = () => episode.finish().traces.find(({ id }) => id === agent.trace.id);
  return { agent, episode, sent, call, finish };
}

export const parents = (trace) => trace.nodes.map((node) => node.parent ?? "-").join(" ");
