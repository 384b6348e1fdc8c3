import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { exactObject } from "./exact/edit.ts";
import { exactMember } from "./exact/spelling.ts";
import { stringifyCanonical } from "./exact/stringify.ts";

interface NodeCrypto {
  hash?(algorithm: "sha256", text: string): string;
}

/** Node's own SHA-256 is several times as fast as one in JavaScript. A browser has none that is synchronous. */
const { process } = globalThis as { process?: { getBuiltinModule?(name: "node:crypto"): NodeCrypto } };
const nodeHash = process?.getBuiltinModule?.("node:crypto").hash;

/** The SHA-256, in hex, of a value's content, whatever its key order and spacing. */
export function contentHash(value: unknown): string {
  const text = stringifyCanonical(value);
  return nodeHash ? nodeHash("sha256", text) : bytesToHex(sha256(utf8ToBytes(text)));
}

/**
 * The hash that verifiers stores as `task.hash`. It covers `data` as it stands, with its null fields left
 * out, so give it the data of a parsed episode: defaults and the spelling of `1.0` both count.
 */
export function taskHash(data: Readonly<Record<string, unknown>>): string {
  const hasNull = Object.values(data).some((value) => value == null);
  return contentHash(hasNull ? withoutNullFields(data) : data);
}

function withoutNullFields(data: Readonly<Record<string, unknown>>): object {
  const present = Object.keys(data).filter((key) => data[key] != null);
  return exactObject(present.map((key) => [key, exactMember(data, key)]));
}
