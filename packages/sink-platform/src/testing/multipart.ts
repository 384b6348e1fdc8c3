export interface Part {
  readonly name: string | undefined;
  readonly filename: string | undefined;
  /** By lower-case name. `FormData` would hide these, and a part's `Content-Encoding` matters. */
  readonly headers: ReadonlyMap<string, string>;
  readonly body: Buffer;
}

/** The parts of a `multipart/form-data` body. One that is malformed or cut short has none. */
export function parseMultipart(contentType: string | undefined, body: Buffer): Part[] {
  const boundary = /^multipart\/form-data;.*boundary="?([^";]+)/.exec(contentType ?? "")?.[1];
  const delimiter = `--${boundary}`;
  if (!boundary || body.toString("latin1", 0, delimiter.length) !== delimiter) return [];

  const parts: Part[] = [];
  for (let at = delimiter.length; body.toString("latin1", at, at + 2) !== "--"; ) {
    const headEnd = body.indexOf("\r\n\r\n", at);
    const end = body.indexOf(`\r\n${delimiter}`, headEnd + 2);
    if (headEnd < 0 || end < 0) return [];
    const lines = body.toString("utf8", at, headEnd).matchAll(/^([\w-]+):\s*(.*)$/gm);
    const headers = new Map([...lines].map(([, name = "", value = ""]) => [name.toLowerCase(), value]));
    const disposition = headers.get("content-disposition") ?? "";
    parts.push({
      name: /\bname="([^"]*)"/.exec(disposition)?.[1],
      filename: /\bfilename="([^"]*)"/.exec(disposition)?.[1],
      headers,
      body: body.subarray(headEnd + 4, end),
    });
    at = end + 2 + delimiter.length;
  }
  return parts;
}
