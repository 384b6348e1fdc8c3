/** Something went wrong, and the monitor has carried on. */
export interface Warning {
  /** Later releases may add codes. */
  readonly code:
    | "invalid" // what was logged could not be accepted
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
}

export type Warn = (warning: Warning) => void;
