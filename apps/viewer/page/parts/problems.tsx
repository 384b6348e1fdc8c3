import { format } from "@episodekit/utils";
import type { RunStatus } from "../../src/api.ts";
import { Notice } from "./answer.tsx";

/** What a run's figures leave out. `side` names the run where there are two. */
export function Problems({ status, side }: { status: RunStatus; side?: string }) {
  const { rejected, problems, failure, warnings } = status;
  const prefix = side && `${side}: `;
  return (
    <>
      {failure !== null && (
        <Notice>
          {prefix}The reading stopped, so this is not the run as it is now: {failure}
        </Notice>
      )}
      {rejected > 0 && (
        <details class="notice warning">
          <summary>
            {prefix}
            {format.plural(rejected, "line")} could not be read
          </summary>
          <pre>{problems.join("\n")}</pre>
          {rejected > problems.length && <p>episodekit validate lists them all.</p>}
        </details>
      )}
      {warnings.map((warning) => (
        <p key={warning} class="notice warning">
          {prefix}
          {warning}
        </p>
      ))}
    </>
  );
}
