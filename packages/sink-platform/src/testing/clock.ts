/** The emulator's time, which decides the Traces window, the metrics limit and when a presigned URL expires. */
export interface Clock {
  /** Epoch milliseconds. */
  now(): number;
  /** Jumps to an instant, and runs on from there. */
  set(time: Date | number): void;
  advance(ms: number): void;
}

export function createClock(start?: Date | number): Clock {
  let offsetMs = start === undefined ? 0 : Number(start) - Date.now();
  return {
    now: () => Date.now() + offsetMs,
    set(time) {
      offsetMs = Number(time) - Date.now();
    },
    advance(ms) {
      offsetMs += ms;
    },
  };
}

export const timestamp = (clock: Clock) => new Date(clock.now()).toISOString();
