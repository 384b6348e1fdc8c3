import type { FindingCode } from "@episodekit/aggregates";
import { diagnosisWording } from "@episodekit/wording";
import { useRef } from "preact/hooks";
import type { RunStatus } from "../../src/api.ts";
import { type Address, FILTERS, go, link, NO_FILTERS } from "../address.ts";
import { useKeys } from "../use-keys.ts";
import { Field, Select } from "./controls.tsx";

type Filter = (typeof FILTERS)[number];

export function FilterBar({ address, status }: { address: Address; status: RunStatus | undefined }) {
  const search = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => search.current?.select() });

  const bound = (name: Filter) => ({
    value: address[name],
    onChange: (value: string | undefined, replace = false) => go({ [name]: value, page: undefined }, { replace }),
  });
  const choose = (name: Filter, label: string, options: readonly string[] = []) =>
    (options.length > 1 || address[name]) && (
      <Select label={label} none={`Any ${label.toLowerCase()}`} options={options} {...bound(name)} />
    );
  const chip = (name: Filter, text: string) => (
    <a class="chip set" href={link({ [name]: undefined, page: undefined })} title="Remove this filter">
      <span class="clip">{text}</span> ×
    </a>
  );

  return (
    <search class="filters">
      <Field label="Search messages" wide inputRef={search} {...bound("text")} />
      {choose("status", "Status", ["ok", "failed", "truncated"])}
      {choose("kind", "Kind", status?.kinds)}
      {choose("env", "Environment", status?.envs)}
      {choose("agent", "Agent", status?.agents)}
      <Field label="Min reward" {...bound("min")} />
      <Field label="Max reward" {...bound("max")} />
      {(status?.hasSteps || address.steps) && <Field label="Steps: 5..10" {...bound("steps")} />}
      <Field label="Task" {...bound("task")} />
      <Field label="Error" {...bound("error")} />
      <Field label="Where: turns>20" wide {...bound("where")} />
      {address.cause && chip("cause", address.cause)}
      {address.finding &&
        chip("finding", diagnosisWording.title(address.finding.split(":")[0] as FindingCode) ?? "Finding")}
      {FILTERS.some((name) => address[name]) && <a href={link({ ...NO_FILTERS, page: undefined })}>Clear</a>}
    </search>
  );
}
