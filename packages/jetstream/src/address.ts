/** A spool's URL, taken apart. */
export interface Address {
  /** Each is `host:port`. */
  readonly servers: readonly string[];
  readonly tls: boolean;
  /** With no password, it is a token. */
  readonly user?: string;
  readonly password?: string;
  readonly run?: string;
  readonly replicas?: number;
}

const FORM = "nats://[USER:PASSWORD@]HOST[:PORT][,HOST...][/RUN][?replicas=N]";
const SCHEME = /^(nats|tls):\/\//;
const SERVER = /^(?:[\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?$/i;

/** An error never quotes the URL, since in a malformed one any part may be the password. */
export function parseAddress(url: string): Address {
  if (!SCHEME.test(url)) throw invalid("must start with nats:// or tls://");
  // NATS's own tools take a list of whole URLs.
  const parts = url.split(/,(?=(?:nats|tls):\/\/)/).map((part) => part.replace(SCHEME, ""));
  const login = parts.find((part) => part.includes("@"))?.replace(/@[^@]*$/, "");
  const rest = parts.map((part) => part.slice(part.lastIndexOf("@") + 1)).join(",");
  const [, hosts = "", path = "", query] = /^([^/?]*)\/?([^?]*)(?:\?(.*))?$/s.exec(rest) ?? [];
  if (login?.includes("/")) throw invalid("is ambiguous: write / in a password as %2F, and @ in a run as %40");

  const replicas = query === undefined ? undefined : Number(/^replicas=([1-5])$/.exec(query)?.[1]);
  if (Number.isNaN(replicas)) throw invalid("takes one setting, replicas, from 1 to 5");
  const [user, password] = login?.split(/:(.*)/s, 2).map(decode) ?? [];
  const servers = hosts.split(",").map(withPort);
  return { servers, tls: /(^|,)tls:\/\//.test(url), user, password, run: decode(path) || undefined, replicas };
}

/** The address as it may be shown: without credentials. */
export function showAddress({ tls, servers, run }: Address): string {
  return `${tls ? "tls" : "nats"}://${servers.join(",")}${run ? `/${encodeURIComponent(run.toWellFormed())}` : ""}`;
}

function withPort(server: string): string {
  const match = SERVER.exec(server);
  if (!match || Number(match[1]) > 65_535) throw invalid("has a bad host or port");
  return match[1] ? server : `${server}:4222`;
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw invalid("has a bad escape: write % as %25");
  }
}

const invalid = (problem: string) => new TypeError(`The spool's URL ${problem}. Its form is ${FORM}`);
