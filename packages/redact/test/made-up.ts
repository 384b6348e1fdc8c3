// Keys are made as the tests run, so that no secret scanner finds one in the repository.
import { createHash } from "node:crypto";
import { toEpisode } from "@episodekit/schema";

const ALNUM = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
let calls = Number(process.env.EPISODEKIT_SEED ?? 0) * 1e6;

/** The same text in every run, unless `EPISODEKIT_SEED` is set. */
export function random(length, alphabet = ALNUM) {
  const bytes = createHash("shake256", { outputLength: length }).update(String(calls++)).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join("");
}
export const hex = (length) => random(length, "0123456789abcdef");
export const capitals = (length) => random(length, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567");
export const urlSafe = (length) => random(length, `${ALNUM}-_`);
export const base64 = (length) => random(length, `${ALNUM}+/`);
export const uuid = () => [8, 4, 4, 4, 12].map(hex).join("-");
export const jwt = () =>
  [
    ...[{ alg: "HS256" }, { sub: hex(8) }].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")),
    urlSafe(43),
  ].join(".");
export const pem = (kind, body) => ["BEGIN", "END"].map((edge) => `-----${edge} ${kind}-----`).join(`\n${body}\n`);

/** An episode with an agent's `config`, the task's `data`, a message's `text`, and any other fields of a trace. */
export function episodeWith({ config = {}, text = "", prompt = "Hi", data = {}, ...trace }) {
  const task = { type: "T", data: { prompt, ...data } };
  const nodes = [{ message: { role: "assistant", content: text } }];
  return toEpisode({ id: "e", task, traces: [{ id: "t", task, agent: { config }, nodes, ...trace }] });
}
