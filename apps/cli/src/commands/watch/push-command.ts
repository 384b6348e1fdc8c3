import { loadSinks } from "@episodekit/monitor";
import type { DeliveryOptions } from "@episodekit/push";
import { createRedactor, findSecrets } from "@episodekit/redact";
import type { Command } from "commander";

/** These say what to do this once, or are chosen by the caller. */
const NOT_REPEATED = ["--fresh", "--retry", "--status", "--keep-open", "--json", "--rejects"];
const OF_WATCH_ALONE = ["--alert", "--on-alert", "--stall"];

/** One `,key=value` of a sink, in which a comma is written twice. */
const SINK_OPTION = /,([^=,]+)=((?:,,|[^,])*)/g;

export const HIDDEN = "[REDACTED]";

/** What the sinks and the user have named as secret. */
export async function secretsOf(options: DeliveryOptions): Promise<string[]> {
  const loaded = await loadSinks(options.sinks, options);
  const named =
    typeof options.redact === "object" ? (options.redact.secrets ?? []).filter((one) => typeof one === "string") : [];
  return [...named, ...loaded.flatMap(({ sink, options }) => sink.secrets?.(options) ?? [])].filter(Boolean);
}

/** The `push` of one run with the flags that `watch` was given, for a shell. It goes into a job's log, so holds no secret. */
export function pushCommand(
  path: string | undefined,
  watch: Command,
  more: readonly string[],
  secrets: readonly string[],
): string {
  const words = ["episodekit", "push", ...(path === undefined ? [] : [path.replace(/^-/, "./-")])];
  const given = process.argv.slice(0, process.argv.includes("--") ? process.argv.indexOf("--") : undefined);
  for (let at = 0; at < given.length; at++) {
    const word = given[at] as string;
    const option = watch.options.find(({ long }) => long === word.split("=")[0]);
    if (!option) continue;
    const taken = option.required && !word.includes("=") ? [word, given[++at] ?? ""] : [word];
    if (![...NOT_REPEATED, ...OF_WATCH_ALONE].includes(option.long ?? "")) words.push(...taken);
  }
  const pairs = words.flatMap((word) =>
    [...word.matchAll(SINK_OPTION)].map(([, key = "", value]) => ({ [key]: value })),
  );
  const redactor = createRedactor({
    secrets: [...secrets, ...findSecrets([...pairs, ...words])],
    env: {},
    home: false,
  });
  // Any header can be a credential, whatever its name. A sink's own secret is hidden however short it is.
  const hide = (option: string, key: string, value: string) =>
    /header/i.test(key) || secrets.some((secret) => value.replaceAll(",,", ",").includes(secret))
      ? `,${key}=${HIDDEN}`
      : option;
  return [...words, ...more].map((word) => quoted(redactor.text(word.replace(SINK_OPTION, hide)))).join(" ");
}

const quoted = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
