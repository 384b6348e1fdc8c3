// What a web page does with the portable packages. The test runs it in Chromium and in Node, and compares.
import { numTotalTokens } from "@episodekit/aggregates";
import { startEpisode } from "@episodekit/recorder";
import { buildSamples } from "@episodekit/samples";
import { parseEpisode, stringifyExact, taskHash } from "@episodekit/schema";
import { episodeJsonSchema } from "@episodekit/schema/json-schema";
import { SinkError } from "@episodekit/sink";
import { memorySink } from "@episodekit/sink/testing";

export async function useEverything(lines) {
  const results = lines.map((line) => parseEpisode(line));
  const episodes = results.flatMap((result) => (result.ok ? [result.episode] : []));
  const samples = [];
  for await (const sample of buildSamples(episodes)) samples.push(stringifyExact(sample));

  const recording = startEpisode({ env: "page", task: { prompt: "2 + 2?" } });
  const provider = async () => Response.json({ choices: [{ message: { role: "assistant", content: "4" } }] });
  const body = JSON.stringify({ model: "m", messages: [{ role: "user", content: "2 + 2?" }] });
  const reply = await recording.agent().wrap(provider)("http://127.0.0.1/chat/completions", { method: "POST", body });
  await reply.json();

  return {
    problems: results.flatMap((result) => (result.ok ? [] : [result.problem])),
    tokens: episodes.map((episode) => numTotalTokens(episode)),
    hashes: episodes.map((episode) => taskHash(episode.task.data)),
    samples,
    recorded: recording.finish().traces[0].nodes.map((node) => node.message.content),
    others: [episodeJsonSchema.$id, memorySink().apiVersion, new SinkError("retry", "later").kind],
  };
}
