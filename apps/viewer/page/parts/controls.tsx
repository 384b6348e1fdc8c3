import type { Ref } from "preact";
import { useEffect, useState } from "preact/hooks";

interface SelectProps {
  label: string;
  value: string | undefined;
  options: readonly string[];
  /** The wording of the choice that is no value. */
  none?: string;
  onChange(value: string | undefined): void;
}

export function Select({ label, value = "", options, none, onChange }: SelectProps) {
  // A link may name a value that this run does not have, and it must still show.
  const all = new Set([...options, value].filter(Boolean));
  return (
    <select
      aria-label={label}
      class={none !== undefined && value ? "set" : undefined}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value || undefined)}
    >
      {none !== undefined && <option value="">{none}</option>}
      {[...all].map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </select>
  );
}

interface FieldProps {
  label: string;
  value: string | undefined;
  wide?: boolean;
  inputRef?: Ref<HTMLInputElement>;
  onChange(value: string | undefined): void;
}

/** Takes effect on Enter or on leaving it, because a search may read the whole run. */
export function Field({ label, value = "", wide, inputRef, onChange }: FieldProps) {
  const [draft, setDraft] = useState(value);
  useEffect(() => setDraft(value), [value]);
  return (
    <input
      ref={inputRef}
      type="text"
      class={`${wide ? "wide" : ""} ${value ? "set" : ""}`}
      aria-label={label}
      placeholder={label}
      title={label}
      spellcheck={false}
      value={draft}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => onChange(event.currentTarget.value || undefined)}
      onKeyDown={(event) => (event.key === "Escape" || event.key === "Enter") && event.currentTarget.blur()}
    />
  );
}

interface TabsProps {
  label: string;
  tabs: readonly { readonly title: string; readonly href: string; readonly current: boolean; readonly mark?: string }[];
}

export function Tabs({ label, tabs }: TabsProps) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ title, href, current, mark }) => (
        <a key={href} href={href} aria-current={current ? "true" : undefined}>
          {mark && <span class={`dot ${mark}`} role="img" aria-label={mark} />}
          {title}
        </a>
      ))}
    </nav>
  );
}
