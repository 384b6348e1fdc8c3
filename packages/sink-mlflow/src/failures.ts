import { asKind, HttpError, hasStatus } from "@episodekit/http";
import type { FailureKind } from "@episodekit/sink";

/** How MLflow says that it will never take what a request holds. A database's `DataError` is about a value. */
const INVALID = /INVALID_PARAMETER_VALUE|DataError|Cannot convert|Invalid OpenTelemetry/;
/** These have the status of a bad request, but the cause is the server's setup or the state of the run. */
const NEEDS_A_PERSON = /RESOURCE_ALREADY_EXISTS|FEATURE_DISABLED|host header|must be in the 'active' state/i;

export const refusedAs = (error: unknown, code: "RESOURCE_DOES_NOT_EXIST" | "RESOURCE_ALREADY_EXISTS") =>
  error instanceof HttpError && error.body.includes(code);

/** Whether MLflow refused a request for the values in it. */
export const isInvalid = (error: unknown): boolean =>
  hasStatus(error, 413) || (hasStatus(error, 400, 422) && INVALID.test(error.body) && !NEEDS_A_PERSON.test(error.body));

/**
 * What a failure means. MLflow answers 400 to most errors of its database, such as a full pool of connections, and 422
 * to any other error while it stores spans. So those statuses pass, unless the reply says that they will not.
 */
export function classify(error: unknown, ifInvalid: FailureKind): unknown {
  if (!(error instanceof HttpError)) return error;
  if (isInvalid(error)) return asKind(ifInvalid, error);
  if ([400, 409, 422, 499].includes(error.status) && !NEEDS_A_PERSON.test(error.body))
    return asKind("ambiguous", error);
  return error.kind === "fatal" || error.kind === "rejected" ? asKind("fatal", error, remedy(error)) : error;
}

function remedy({ status, body }: HttpError): string {
  if (/host header/i.test(body)) return "Start the server with this host in --allowed-hosts";
  if (status < 300 || status === 401 || status === 403) {
    return "Check the address, and MLFLOW_TRACKING_TOKEN, or MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD";
  }
  return body.includes("error_code") ? "Check the experiment and the run in MLflow" : "Check the server's address";
}
