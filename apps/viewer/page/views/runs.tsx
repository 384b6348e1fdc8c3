import { format } from "@episodekit/utils";
import { useRef } from "preact/hooks";
import type { RunName } from "../../src/api.ts";
import { type Address, go, link, toRun } from "../address.ts";
import { Empty } from "../parts/answer.tsx";
import { figure, Table } from "../parts/blocks.tsx";
import { useKeys } from "../use-keys.ts";

const UNITS = ["B", "kB", "MB", "GB", "TB"];

function size(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(bytes || 1) / 3));
  return `${format.short(bytes / 1000 ** power)} ${UNITS[power]}`;
}

export function Runs({ runs, address }: { runs: readonly RunName[]; address: Address }) {
  const search = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => search.current?.select() });
  const words = (address.find ?? "").toLowerCase().split(/\s+/);
  const found = runs.filter(({ id, path, kind, model, environments }) => {
    const text = [id, path, kind, model, ...environments].join("\n").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const titled = (text: string, style?: string) => (
    <span class={style} title={text}>
      {text || "-"}
    </span>
  );
  return (
    <>
      <search class="filters">
        <input
          ref={search}
          type="text"
          class="wide"
          aria-label="Search runs"
          placeholder="Search runs by name, path, model or environment"
          value={address.find ?? ""}
          onInput={(event) => go({ find: event.currentTarget.value }, { replace: true })}
        />
        <span class="muted">
          {found.length < runs.length && `${format.count(found.length)} of `}
          {format.plural(runs.length, "run")}
        </span>
      </search>
      {found.length === 0 ? (
        <Empty>No run matches.</Empty>
      ) : (
        <section class="card" aria-label="Runs">
          <Table<RunName>
            items={found}
            keyOf={(run) => run.id}
            columns={[
              { name: "Run", cell: ({ id }) => <a href={link({ ...toRun(id), view: undefined })}>{titled(id)}</a> },
              { name: "Path", kind: "fill", cell: (run) => titled(run.path, "mono muted") },
              { name: "Kind", cell: (run) => run.kind },
              { name: "Model", cell: (run) => titled(run.model ?? "") },
              { name: "Environment", cell: (run) => titled(run.environments.join(", ")) },
              figure("Size", (run) => size(run.size)),
            ]}
          />
        </section>
      )}
    </>
  );
}
