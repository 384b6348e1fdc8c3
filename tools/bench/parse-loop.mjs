// A bare loop of `JSON.parse` that works out the main figures and checks nothing: `parse-loop.mjs FILE...`.
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";

const figures = { episodes: 0, reward: 0, failed: 0, output_tokens: 0 };
for (const file of process.argv.slice(2)) {
  for await (const line of createInterface(createReadStream(file, { highWaterMark: 1 << 20 }))) {
    const record = JSON.parse(line);
    figures.episodes++;
    if (record.ok === false || record.error) figures.failed++;
    figures.reward += record.reward ?? 0;
    figures.output_tokens += record.token_usage?.output_tokens ?? 0;
    for (const { rewards = {}, calls = [] } of record.traces ?? []) {
      for (const term of Object.values(rewards)) figures.reward += term ? term.score * (term.weight ?? 1) : 0;
      for (const { usage } of calls) figures.output_tokens += usage?.completion_tokens ?? 0;
    }
  }
}
console.log(JSON.stringify(figures));
