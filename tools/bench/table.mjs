// Prints Markdown tables, a row at a time.
import { loadavg } from "node:os";

export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
export const fixed = (value) => value.toFixed(1);
export const time = ({ seconds, cpuSeconds }) => `${seconds.toFixed(seconds < 2 ? 2 : 1)} (${fixed(cpuSeconds)})`;
export const atLeast = (value, target) => `${fixed(value)} (${value >= target ? "" : "MISSES "}${target})`;
export const atMost = (value, target, digits = 0) =>
  `${value.toFixed(digits)} (${value <= target ? "" : "MISSES "}${target})`;
export const load = () => fixed(loadavg()[0]);

export function table(title, ...columns) {
  console.log(`\n${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
}

export function check(holds, message) {
  if (holds) return;
  console.error(message);
  process.exitCode = 1;
}
