import { styleText } from "node:util";
import type { TraceDigest } from "@episodekit/aggregates";
import type { SavedRun } from "@episodekit/reader";
import { printable } from "@episodekit/sink";
import stringWidth from "string-width";

type Style = Parameters<typeof styleText>[0];

const { stdout, env } = process;
const coloured = env.FORCE_COLOR ? env.FORCE_COLOR !== "0" : stdout.isTTY === true && stdout.hasColors();

/** Colours text where stdout shows colour. */
export const paint = (style: Style, text: string) =>
  coloured && text !== "" ? styleText(style, text, { validateStream: false }) : text;

/** How wide a line may be. Piped output is not cut to the terminal. */
export const screenWidth = () => (stdout.isTTY && stdout.columns) || 160;

/** ASCII, accented Latin letters, and the signs and bars of our own output. */
const ONE_COLUMN_EACH = /^[ -~±·À-ɏ…│▁-░]*$/;

/** Any character beyond ASCII makes `stringWidth` compile its pattern of emoji, which takes a tenth of a quick command. */
const widthOf = (text: string) => (ONE_COLUMN_EACH.test(text) ? text.length : stringWidth(text));

const graphemes = new Intl.Segmenter();

/** A record's text, safe for a terminal, on one line and at most `width` columns wide. */
export function fit(text: string, width: number): string {
  const start = text.slice(0, 4 * width + 100);
  const line = printable(start.replace(/[ \t\r\n]+/g, " ").trim());
  if (start === text && widthOf(line) <= width) return line;
  if (ONE_COLUMN_EACH.test(line)) return `${line.slice(0, width - 1)}…`;
  let kept = "";
  let used = 1;
  for (const { segment } of graphemes.segment(line)) {
    used += widthOf(segment);
    if (used > width) break;
    kept += segment;
  }
  return `${kept}…`;
}

export function pad(text: string, width: number, align: "left" | "right" = "left"): string {
  const space = " ".repeat(Math.max(0, width - widthOf(text)));
  return align === "left" ? text + space : space + text;
}

/** Lines up cells that are already safe to print. `align` has an `l` or an `r` for each column; the rest are `r`. */
export function table(rows: readonly (readonly string[])[], align: string): string[] {
  const widths: number[] = [];
  // The last column is often a long text, which is slow to measure and has nothing to its right.
  const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const isPadded = (column: number) => column < columns - 1 || align[column] !== "l";
  for (const row of rows) {
    row.forEach((cell, column) => {
      if (isPadded(column)) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
    });
  }
  return rows.map((row) =>
    row
      .map((cell, column) =>
        isPadded(column) ? pad(cell, widths[column] ?? 0, align[column] === "l" ? "left" : "right") : cell,
      )
      .join("  ")
      .trimEnd(),
  );
}

export const header = (...names: string[]) => names.map((name) => paint("dim", name));

/** A titled, indented block after a blank line, or nothing if it has no lines. */
export function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ["", paint("bold", title), ...lines.map((line) => `  ${line}`)];
}

/** A run's name, model and environments, on one line. */
export function describeRun({ name, model, environments }: SavedRun): string {
  const about = [model, environments.join(", ")].filter(Boolean).join(" on ");
  return `${paint("bold", fit(name, 60))}  ${paint("dim", fit(about, 100))}`.trimEnd();
}

/** How an episode or a trace ended, in a word. */
export function status({ ok, truncated, dropped }: Pick<TraceDigest, "ok" | "truncated" | "dropped">): string {
  if (ok && dropped != null) return paint("magenta", "dropped");
  return !ok ? paint("red", "failed") : truncated ? paint("yellow", "truncated") : paint("green", "ok");
}
