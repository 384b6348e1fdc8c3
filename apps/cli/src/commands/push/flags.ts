import type { InputFlags } from "../../input.ts";

export interface PushFlags extends InputFlags {
  readonly sink?: readonly string[];
  readonly spool?: string;
  readonly name?: string;
  readonly model?: string;
  readonly env?: readonly string[];
  readonly state?: string;
  readonly fresh?: boolean;
  readonly retry?: boolean;
  readonly keepOpen?: boolean;
  readonly follow?: boolean;
  readonly deadline: number;
  readonly maxSpool?: number;
  readonly metrics: boolean;
  readonly redact: boolean;
  readonly json?: boolean;
}
