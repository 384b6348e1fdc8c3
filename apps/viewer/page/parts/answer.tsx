import type { ComponentChildren } from "preact";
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

/** Shows an answer, or why there is none, or that it is on its way. */
export function Answer<Data extends object>({ of: { data, error, stale }, children }: Props<Data>) {
  return (
    <div class={stale ? "stack stale" : "stack"} aria-busy={stale}>
      {error !== undefined && <Notice>{error}</Notice>}
      {stale && !data && <progress aria-label="Reading the run" />}
      {data && children(data)}
    </div>
  );
}
