import type { SinkStatus } from "@episodekit/monitor";
import { printable } from "@episodekit/sink";
import { table } from "./layout.ts";

/** A line for each sink: where its episodes are, and its address or its trouble. */
export function accountLines(sinks: readonly (SinkStatus & { readonly left_behind?: number })[]): string[] {
  const rows = sinks.map(({ id, name, url, problem, finished, ...account }) => {
    const counts = (
      [
        "delivered",
        "pending",
        "set_aside",
        "skipped",
        "dropped",
        "left_behind",
        "pending_metrics",
        "dropped_metrics",
      ] as const
    )
      .filter((key) => key === "delivered" || account[key])
      .map(
        (key) =>
          `${account[key]?.toLocaleString("en")} ${key.replace(/(.+)_metrics/, "rows of metrics $1").replace("_", " ")}`,
      );
    const label = sinks.filter((other) => other.name === name).length > 1 ? id : name;
    return [label, counts.join(", "), finished ? "finished" : "open", problem ?? url ?? ""].map((cell) =>
      printable(cell),
    );
  });
  return table(rows, "llll").map((line) => `  ${line}`);
}
