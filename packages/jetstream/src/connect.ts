import { readFileSync } from "node:fs";
import { SinkError } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import { JetStreamApiCodes, JetStreamApiError } from "@nats-io/jetstream";
import { type ConnectionOptions, credsAuthenticator, errors } from "@nats-io/transport-node";
import { type Address, parseAddress, showAddress } from "./address.ts";

export const TIMEOUT_MS = 10_000;

/** What the URL says, over the variables that the `nats` command reads. Throws if a file cannot be read. */
export function connectionOptions(address: Address): ConnectionOptions {
  const [ca, cert, key, creds] = ["NATS_CA", "NATS_CERT", "NATS_KEY", "NATS_CREDS"].map(readNamedFile);
  const { user, password } = loginOf(address);
  return {
    name: "episodekit",
    servers: [...address.servers],
    ...(password ? { user, pass: password } : user && { token: user }),
    ...(creds && { authenticator: credsAuthenticator(Buffer.from(creds)) }),
    ...((address.tls || ca || cert) && { tls: { ca, cert, key } }),
    // The client's own resolver knows nothing of /etc/hosts.
    resolve: false,
    timeout: TIMEOUT_MS,
    // A server that vanishes without closing its sockets is noticed within three of these.
    pingInterval: TIMEOUT_MS,
    // Spares a stack trace for each request.
    noAsyncTraces: true,
  };
}

function loginOf({ user, password }: Address) {
  return { user: user || process.env.NATS_USER, password: password || process.env.NATS_PASSWORD };
}

export function secretsOf(address: Address): string[] {
  const { user, password } = loginOf(address);
  return [password || user].filter((secret) => secret !== undefined);
}

function readNamedFile(variable: string): string | undefined {
  const path = process.env[variable];
  try {
    return path ? readFileSync(path, "utf8") : undefined;
  } catch (error) {
    throw new Error(`The file that ${variable} names cannot be read: ${errorMessage(error)}`);
  }
}

export const hasCode = (error: unknown, code: number) => error instanceof JetStreamApiError && error.code === code;

/** A write that expected to come first, or to follow a revision, came too late. */
export const isConflict = (error: unknown) => hasCode(error, JetStreamApiCodes.StreamWrongLastSequence);

/** Says where a failure happened, and whether it needs a person. Any other is worth another try. */
export function toSinkError(error: unknown, address: Address): SinkError {
  if (error instanceof SinkError) return error;
  const where = showAddress({ ...address, run: undefined });
  const said = `${where}: ${errorMessage(error)}`;
  const chain = [error, Object(error).cause];
  const remedy = chain.map(remedyFor).find(Boolean);
  if (remedy) return new SinkError("fatal", `${said}. ${remedy}`);
  // The client says "not enabled" whenever nobody answers.
  const silent = chain.some((link) => Object(link).name === "JetStreamNotEnabled");
  return new SinkError("ambiguous", silent ? `${where}: JetStream is choosing a leader, or is not enabled` : said);
}

/** The server's code for more than one replica outside a JetStream cluster. */
export const NOT_CLUSTERED = 10074;

/** Refusals that no retry can change, by the server's error code. */
const REMEDIES: Readonly<Record<number, string>> = {
  [JetStreamApiCodes.JetStreamNotEnabledForAccount]: "Enable it in the server's configuration",
  [NOT_CLUSTERED]: "This server is not part of a JetStream cluster: end the URL with ?replicas=1",
  10026: "Raise the account's max_consumers",
  10027:
    "Raise the account's max_streams, or free finished runs with `episodekit remove`. A spool takes 2 streams, and each run 3",
  10113: "episodekit sets no size on its streams: use an account without max_bytes_required",
};

function remedyFor(error: unknown): string | undefined {
  if (error instanceof errors.AuthorizationError || error instanceof errors.UserAuthenticationExpiredError) {
    return "Check the URL's credentials, or NATS_USER and NATS_PASSWORD, or NATS_CREDS";
  }
  if (error instanceof errors.PermissionViolationError) return "Give this user that permission";
  if (error instanceof JetStreamApiError && REMEDIES[error.code]) return REMEDIES[error.code];
  // The client has no class or code for this refusal.
  if (error instanceof errors.InvalidArgumentError && error.message.includes("max_payload")) {
    return "Raise the server's max_payload: a run's config, a row of metrics and a sink's state must each fit in a message";
  }
  const aboutTls = error instanceof Error && /certificate|\btls\b/i.test(error.message);
  return aboutTls && !/disconnected/.test(error.message) ? "Check NATS_CA, NATS_CERT and NATS_KEY" : undefined;
}

/** Finds what is wrong with a URL, or with the files that go with it, before any connection is tried. */
export function checkedAddress(url: string): Address {
  const address = parseAddress(url);
  connectionOptions(address);
  return address;
}

export function runAddress(url: string): Address & { readonly run: string } {
  const { run, ...address } = checkedAddress(url);
  if (!run) throw new TypeError("Name the run in the URL, as in nats://localhost:4222/my-run.");
  return { ...address, run };
}
