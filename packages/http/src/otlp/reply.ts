import { BinaryReader } from "@bufbuild/protobuf/wire";
import { isRecord } from "@episodekit/utils";
import type { Reply } from "../client.ts";

export interface Acknowledgement {
  /** How many of the request's spans the receiver refused. It does not say which. */
  readonly rejected: number;
  readonly message: string;
}

const WHOLE: Acknowledgement = { rejected: 0, message: "" };
/** The first byte of a protobuf reply that holds `partial_success`. */
const PARTIAL_SUCCESS_TAG = 0x0a;
/** Receivers add members of their own to a reply. These are the ones that a login or a gateway complains in. */
const COMPLAINTS = ["error", "errors", "detail", "message", "msg", "redirect"];
const FAILED = /^([45]\d\d$|error|fail|unauth|forbidden|denied)/i;
const FINE = /^"?(ok|success|accepted)?"?$/i;

/** What a successful reply says, or undefined if it is not a receiver's. Some answer protobuf with JSON or `OK`. */
export function readAcknowledgement(reply: Reply): Acknowledgement | undefined {
  const isText = /json|^text/.test(reply.headers["content-type"] ?? "");
  try {
    if (reply.body[0] === PARTIAL_SUCCESS_TAG && reply.body.length > 1 && !isText) return fromProtobuf(reply.body);
    return FINE.test(reply.text().trim()) ? WHOLE : fromJson(JSON.parse(reply.text()));
  } catch {
    return undefined;
  }
}

function fromJson(reply: unknown): Acknowledgement | undefined {
  if (!isRecord(reply)) return undefined;
  if (COMPLAINTS.some((name) => reply[name] && !FINE.test(`${reply[name]}`))) return undefined;
  if (reply.ok === false || reply.success === false || FAILED.test(`${reply.status}`)) return undefined;
  // Protobuf's JSON allows both spellings of a name.
  const partial = Object(reply.partialSuccess ?? reply.partial_success);
  const rejected = Number(partial.rejectedSpans ?? partial.rejected_spans) || 0;
  return { rejected, message: `${partial.errorMessage ?? partial.error_message ?? ""}` };
}

function fromProtobuf(body: Uint8Array): Acknowledgement {
  const partial = new BinaryReader(new BinaryReader(body.subarray(1)).bytes());
  let { rejected, message } = WHOLE;
  while (partial.pos < partial.len) {
    const [number, type] = partial.tag();
    if (number === 1) rejected = Number(partial.int64());
    else if (number === 2) message = partial.string();
    else partial.skip(type);
  }
  return { rejected, message };
}
