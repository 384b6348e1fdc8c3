import { format } from "@episodekit/utils";
import type { ComponentChildren, Ref } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Page } from "../../src/api.ts";
import { link } from "../address.ts";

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

/** A search may read the whole run, so it does not start with every key. */
const PAUSE_MS = 600;

interface FieldProps {
  label: string;
  value: string | undefined;
  wide?: boolean;
  /** Texts to offer. Such a field waits for Enter or a choice, since the start of a name is not one. */
  offers?: readonly string[];
  inputRef?: Ref<HTMLInputElement>;
  /** `again` if the field has already taken effect since it got the focus. */
  onChange(value: string | undefined, again: boolean): void;
}

/** Takes effect after a pause in the typing, on Enter and on leaving it, so what it shows is what applies. */
export function Field({ label, value = "", wide, offers, inputRef, onChange }: FieldProps) {
  const [draft, setDraft] = useState<string>();
  const edit = useRef<{ text?: string; timer?: ReturnType<typeof setTimeout>; again?: boolean }>({}).current;
  useLayoutEffect(() => () => clearTimeout(edit.timer), []);

  function apply() {
    const { text, again = false } = edit;
    clearTimeout(edit.timer);
    if (text === undefined) return;
    Object.assign(edit, { text: undefined, again: true });
    onChange(text || undefined, again);
    setDraft(undefined);
  }
  function type(text: string) {
    clearTimeout(edit.timer);
    Object.assign(edit, { text, timer: !offers || offers.includes(text) ? setTimeout(apply, PAUSE_MS) : undefined });
    setDraft(text);
  }
  const list = useId();
  return (
    <>
      <input
        list={offers && list}
        ref={inputRef}
        type="text"
        class={`${wide ? "wide" : ""} ${value ? "set" : ""}`}
        aria-label={label}
        placeholder={label}
        title={label}
        spellcheck={false}
        value={draft ?? value}
        onInput={(event) => type(event.currentTarget.value)}
        onFocus={() => Object.assign(edit, { again: false })}
        onBlur={apply}
        onKeyDown={(event) => (event.key === "Escape" || event.key === "Enter") && event.currentTarget.blur()}
      />
      {offers && (
        <datalist id={list}>
          {offers.map((offer) => (
            <option key={offer} value={offer} />
          ))}
        </datalist>
      )}
    </>
  );
}

/** Stays a link when it leads nowhere, so that it keeps the focus. */
export function StepLink({ name, href, onClick }: { name: string; href: string | undefined; onClick?: () => void }) {
  function follow(event: MouseEvent) {
    if (!onClick || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onClick();
  }
  return (
    <a href={href ?? link({})} aria-disabled={href === undefined} onClick={follow}>
      {name}
    </a>
  );
}

interface PagerProps {
  page: Page;
  noun: string;
  /** What the address calls the page's number. */
  name?: "page" | "attempts";
  children?: ComponentChildren;
}

export function Pager({ page: { offset, pageSize, matched }, noun, name = "page", children }: PagerProps) {
  const end = Math.min(matched, offset + pageSize);
  const to = (distance: number) => link({ [name]: String(offset / pageSize + 1 + distance) });
  return (
    <div class="bar">
      <span class="muted grow">
        {format.count(offset + 1)} to {format.count(end)} of {format.plural(matched, noun)}
      </span>
      {children}
      {matched > pageSize && (
        <>
          <StepLink name="Previous" href={offset > 0 ? to(-1) : undefined} />
          <StepLink name="Next" href={end < matched ? to(1) : undefined} />
        </>
      )}
    </div>
  );
}

interface Tab {
  readonly title: string;
  readonly href: string;
  readonly current: boolean;
  /** The status that a dot before the title shows. */
  readonly mark?: string;
  readonly hasMatch?: boolean;
}

export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ title, href, current, mark, hasMatch }) => (
        <a key={title} href={href} aria-current={current ? "true" : undefined}>
          {mark && <span class={`dot ${mark}`} role="img" aria-label={mark} />}
          {title}
          {hasMatch && <span class="found">match</span>}
        </a>
      ))}
    </nav>
  );
}
