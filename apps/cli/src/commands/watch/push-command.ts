import { createRedactor, findSecrets } from "@episodekit/redact";
import type { Command } from "commander";

/** These say what to do this once, or are chosen by the caller. */
const NOT_REPEATED = ["--fresh", "--retry", "--status", "--keep-open", "--json", "--rejects"];

/** The `push` of one run with the flags that `watch` was given, for a shell. It goes into a job's log, so holds no secret. */
export function pushCommand(path: string | undefined, watch: Command, more: readonly string[]): string {
  const words = ["episodekit", "push", ...(path === undefined ? [] : [path.replace(/^-/, "./-")])];
  const given = process.argv.slice(0, process.argv.indexOf("--"));
  for (let at = 0; at < given.length; at++) {
    const word = given[at] as string;
    const option = watch.options.find(({ long }) => long === word.split("=")[0]);
    if (!option) continue;
    const taken = option.required && !word.includes("=") ? [word, given[++at] ?? ""] : [word];
    if (!NOT_REPEATED.includes(option.long ?? "")) words.push(...taken);
  }
  const pairs = words.flatMap((word) =>
    [...word.matchAll(/,([^=,]+)=([^,]*)/g)].map(([, key = "", value]) => ({ [key]: value })),
  );
  const redactor = createRedactor({ secrets: findSecrets([...pairs, ...words]), env: {}, home: false });
  return [...words, ...more].map((word) => quoted(redactor.text(word))).join(" ");
}

const quoted = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
