/**
 * What a failure means for the batch.
 *
 * - `retry`: this attempt stored nothing that the sink has not saved a record of.
 * - `ambiguous`: something may have been stored. An error with no kind counts as this.
 * - `rejected`: nothing was stored, and these bytes never will be.
 * - `fatal`: a person must act, as for a bad key.
 */
export type FailureKind = "retry" | "ambiguous" | "rejected" | "fatal";

export interface SinkErrorOptions extends ErrorOptions {
  /** How long the destination asked us to wait. */
  readonly retryAfterMs?: number;
  /** The HTTP status. A `rejected` with 400 or 422 is believed only if it lasts, since it may be a passing fault. */
  readonly status?: number;
}

/** The parts of an HTTP response that say what its failure means. A `fetch` response fits. */
export interface FailedResponse {
  readonly status: number;
  readonly headers: { get(name: string): string | null };
}

/** A classified failure. The monitor reads only `kind`, `retryAfterMs` and `status`, so any error with those will do. */
export class SinkError extends Error {
  override readonly name = "SinkError";
  readonly kind: FailureKind;
  readonly retryAfterMs: number | undefined;
  readonly status: number | undefined;

  constructor(kind: FailureKind, message: string, options: SinkErrorOptions = {}) {
    super(message, options);
    this.kind = kind;
    this.retryAfterMs = options.retryAfterMs;
    this.status = options.status;
  }

  /** Classifies an HTTP failure by its status, and obeys its `Retry-After`. */
  static fromResponse(response: FailedResponse, message = `HTTP ${response.status}`): SinkError {
    const retryAfterMs = parseRetryAfter(response.headers.get("retry-after"));
    return new SinkError(kindOfStatus(response.status), message, { retryAfterMs, status: response.status });
  }
}

function kindOfStatus(status: number): FailureKind {
  if ([408, 425, 429].includes(status)) return "retry";
  if ([400, 413, 422].includes(status)) return "rejected";
  // A proxy may answer 503 after it has forwarded the request.
  return status >= 500 ? "ambiguous" : "fatal";
}

function parseRetryAfter(header: string | null): number | undefined {
  if (!header) return undefined;
  const ms = /^\s*[\d.]+\s*$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isFinite(ms) ? Math.max(0, ms) : undefined;
}
