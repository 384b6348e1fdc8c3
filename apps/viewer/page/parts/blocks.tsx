import type { ComponentChildren } from "preact";
import type { Fields } from "../../src/api.ts";
import { Marked } from "./text.tsx";

interface CardProps {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, aside, children }: CardProps) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <div class="muted">{aside}</div>
      </header>
      {children}
    </section>
  );
}

/** One headline figure, with what it was taken over. */
export function Tile({ name, value, spread, note }: { name: string; value: string; spread?: string; note: string }) {
  return (
    <section class="card tile" aria-label={name}>
      <h2>{name}</h2>
      <p class="figure">
        {value} {spread && <small class="muted">{spread}</small>}
      </p>
      <p class="muted">{note}</p>
    </section>
  );
}

export const statusOf = ({ ok, truncated }: { ok: boolean; truncated: boolean }) =>
  !ok ? "failed" : truncated ? "truncated" : "ok";

export function Status({ of }: { of: { ok: boolean; truncated: boolean } }) {
  return <span class={`status ${statusOf(of)}`}>{statusOf(of)}</span>;
}

export function FieldList({ fields }: { fields: Fields }) {
  return (
    <dl class="fields">
      {fields.map(([name, text]) => (
        <div key={name}>
          <dt class="muted">{name}</dt>
          <dd>
            <Marked text={text} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export interface Column<Item> {
  readonly name: string;
  /** `number` aligns to the right. `fill` takes the room that is left, and is cut to one line. */
  readonly kind?: "number" | "fill";
  /** In place of the bare name. */
  readonly heading?: ComponentChildren;
  readonly sorted?: "ascending" | "descending" | undefined;
  cell(item: Item): ComponentChildren;
}

interface TableProps<Item> {
  items: readonly Item[];
  columns: readonly (Column<Item> | false | undefined)[];
  keyOf(item: Item): string;
}

export function Table<Item>({ items, columns, keyOf }: TableProps<Item>) {
  const shown = columns.filter((column) => !!column);
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {shown.map(({ name, kind, heading, sorted }) => (
              <th key={name} scope="col" class={kind} aria-sort={sorted}>
                {heading ?? name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <tr key={keyOf(item)}>
              {shown.map(({ name, kind, cell }) => (
                <td key={name} class={kind}>
                  {cell(item)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A column of figures. */
export const figure = <Item,>(name: string, cell: Column<Item>["cell"]): Column<Item> => ({
  name,
  kind: "number",
  cell,
});

export const toneOf = (value: number) => (value > 0 ? "good" : value < 0 ? "bad" : "muted");

/** A bar to the left or right of 0. A value of `reach` fills its half. */
export function SignedBar({ value, reach }: { value: number; reach: number }) {
  const share = value / (reach || 1);
  return (
    <svg class={`change ${toneOf(value)}`} viewBox="-1 0 2 1" preserveAspectRatio="none" aria-hidden="true">
      <rect x={Math.min(0, share)} width={Math.max(0.015, Math.abs(share))} height="1" />
    </svg>
  );
}
