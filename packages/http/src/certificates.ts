import { readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type ConnectionOptions, createSecureContext, rootCertificates } from "node:tls";
import { variable } from "./settings.ts";

export type Tls = Pick<ConnectionOptions, "ca" | "cert" | "key" | "rejectUnauthorized">;

/** Where httpx, requests and curl look for certificate authorities. */
const FILE_VARIABLES = ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"];
/** In a folder of certificates, OpenSSL reads only the files that are named by a hash. */
const HASHED_NAME = /^[\da-f]{8}\.\d+$/;

/** Options for a connection that trusts `ca` if it is given, and otherwise Node's authorities and the environment's. */
export function connectionOptions({ ca, cert, key, ...rest }: Tls): ConnectionOptions {
  // Without a shared context, each connection would parse every certificate again.
  return { ...rest, secureContext: createSecureContext({ ca: ca ?? trustedAuthorities(), cert, key }) };
}

function trustedAuthorities(): string[] | undefined {
  const folders = variable("SSL_CERT_DIR")?.value.split(delimiter) ?? [];
  const files = [...FILE_VARIABLES.flatMap((name) => variable(name)?.value ?? []), ...folders.flatMap(hashedFiles)];
  if (files.length === 0) return undefined;
  // A list replaces all that Node trusts by itself, so that is added back.
  const all = new Set([...files, ...[variable("NODE_EXTRA_CA_CERTS")?.value ?? []].flat()]);
  return [...rootCertificates, ...[...all].flatMap((file) => ifReadable(() => [readFileSync(file, "utf8")]))];
}

const hashedFiles = (folder: string) =>
  ifReadable(() => readdirSync(folder))
    .filter((name) => HASHED_NAME.test(name))
    .map((name) => join(folder, name));

/** A variable that another program left behind must not stop requests to servers that are trusted without it. */
function ifReadable(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}
