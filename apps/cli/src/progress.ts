const FIRST_DRAW_MS = 500;
const REDRAW_MS = 100;
const BAR_WIDTH = 24;

export interface Progress {
  /** The share that is done, from 0 to 1, if it is known. */
  readonly fraction?: number;
  /** Our own words and figures. Never text from a record. */
  readonly text: string;
}

let onScreen = false;

/** Erases the bar, so that a line can be printed in its place. The next tick draws it again. */
export function clearProgress(): void {
  if (onScreen) process.stderr.write("\r\x1b[K");
  onScreen = false;
}

/** Shows a bar on stderr while long work runs at a terminal, and nothing elsewhere. Returns what stops it. */
export function showProgress(current: () => Progress): () => void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return () => {};

  const started = performance.now();
  const timer = setInterval(() => {
    if (performance.now() - started < FIRST_DRAW_MS) return;
    const { fraction, text } = current();
    const line = fraction === undefined ? text : `${bar(Math.min(1, fraction))} ${text}`;
    stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
    onScreen = true;
  }, REDRAW_MS).unref();

  return () => {
    clearInterval(timer);
    clearProgress();
  };
}

function bar(fraction: number): string {
  const filled = "█".repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  return `${filled} ${String(Math.floor(fraction * 100)).padStart(3)}%`;
}
