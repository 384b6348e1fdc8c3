import type { ComponentChildren } from "preact";
import type { Progress } from "../../src/api.ts";
import type { Asked } from "../use-api.ts";

export function Notice({ children }: { children: ComponentChildren }) {
  return (
    <p class="notice" role="alert">
      {children}
    </p>
  );
}

export function Empty({ children }: { children: ComponentChildren }) {
  return <p class="empty muted">{children}</p>;
}

interface Props<Data> {
  of: Asked<Data>;
  children: (data: Data) => ComponentChildren;
}

/** Shows an answer, or why there is none, and says so while it covers only part of the run. */
export function Answer<Data extends object>({ of: { data, error, stale }, children }: Props<Data>) {
  const { busy = false, fraction } = (data ?? {}) as Partial<Progress>;
  return (
    <div class={stale ? "stack stale" : "stack"} aria-busy={stale || busy}>
      {error !== undefined && <Notice>{error}</Notice>}
      {busy && <progress value={fraction} aria-label="The share of the run that this covers" />}
      {data && children(data)}
    </div>
  );
}
