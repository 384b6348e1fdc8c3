import { errorMessage } from "@episodekit/utils";

/** Something went wrong, and the monitor has carried on. */
export interface Warning {
  /** Later releases may add codes. */
  readonly code:
    | "invalid" // what was logged could not be accepted
    | "unknown_option"
    | "retrying"
    | "set_aside"
    | "stopped"
    | "bad_sink" // a sink broke the contract
    | "sink" // a sink's own words
    | "dropped"
    | "left_behind"
    | "damaged"
    | "spool"; // the spool could not be written
  /** A whole sentence, with secrets taken out. */
  readonly message: string;
  /** The id of the sink that it concerns. */
  readonly sink?: string;
  /** The run's id. */
  readonly run?: string;
  /** The id of the episode that it concerns. */
  readonly episode?: string;
  /** A copy of the error behind it, with secrets taken out: its name, message and stack, and any `code` or `kind`. */
  readonly cause?: Error;
}

export type Warn = (warning: Warning) => void;

/** What a warning may hold beside its code and message. */
export type WarningDetails = Pick<Warning, "episode" | "cause">;

/** Copies whatever was thrown into a plain error. Other members are left out: they may hold a request's headers. */
export function copyError(thrown: unknown, redact = (text: string) => text): Error {
  const copy = new Error(redact(errorMessage(thrown)));
  copy.stack = copy.message;
  try {
    for (const key of ["name", "stack", "code", "kind"]) {
      const value: unknown = Object(thrown)[key];
      if (typeof value === "string") Reflect.set(copy, key, redact(value));
    }
  } catch {
    // A getter threw. The message is enough.
  }
  return copy;
}

/** Wraps a redaction so that it never throws. Its error may quote a secret, so that is withheld along with the text. */
export function failSafe(redact: (text: string) => string): (text: string) => string {
  return (text) => {
    try {
      return redact(text);
    } catch {
      return "[withheld, since redaction failed]";
    }
  };
}

/** Redacts a warning and hands it to a listener. It never throws, whatever either of them does. */
export function emitWarning(listener: Warn, warning: Warning, redact: (text: string) => string): void {
  const { message, cause } = warning;
  const emit = async () =>
    listener({ ...warning, message: redact(message), ...(cause && { cause: copyError(cause, redact) }) });
  emit().catch(() => {});
}
