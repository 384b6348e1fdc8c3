import { readFile } from "node:fs/promises";
import type { RedactionKind, RedactionReport } from "@episodekit/redact";
import { errorMessage } from "@episodekit/utils";
import { StartError } from "./exit.ts";
import { counted } from "./output.ts";
import type { RedactionFlags } from "./redaction-flags.ts";

/** A line of a `.env` file. A shorter value, such as `DEBUG=true`, is a setting. */
const ASSIGNMENT = /^(?:export )?[A-Z_][A-Z\d_]* ?= ?(["']?)(.{8,}?)\1(?: +#.*)?$/;

/** The texts that `--secrets-file` and `--secret-env` name. */
export async function secretsOf({ redact, secretsFile = [], secretEnv = [] }: RedactionFlags): Promise<string[]> {
  if (redact === false && secretsFile.length + secretEnv.length > 0) {
    throw new StartError("--no-redact would send the secrets of --secrets-file and --secret-env. Leave one out.");
  }
  return [...(await Promise.all(secretsFile.map(readSecrets))).flat(), ...secretEnv.map(secretInVariable)];
}

async function readSecrets(path: string): Promise<string[]> {
  const bytes = await readFile(path).catch((cause) => {
    throw new StartError(`Cannot read --secrets-file: ${errorMessage(cause)}`, { cause });
  });
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const secrets = lines.filter((line) => !/^(?:#+ |#*$)/.test(line)).map((line) => ASSIGNMENT.exec(line)?.[2] ?? line);
  if (secrets.length === 0) throw new StartError(`--secrets-file ${path} is empty. Put one secret on each line.`);
  return secrets;
}

function secretInVariable(name: string, index: number): string {
  const value = process.env[name]?.trim();
  if (value) return value;
  // After `--secret-env $KEY`, the name is the secret itself.
  const which = /^[A-Z_]+\d?$/.test(name) ? name : `number ${index + 1}`;
  throw new StartError(`--secret-env ${which} names no variable that is set. Give a name, without $.`);
}

const NOUNS: Record<RedactionKind, string> = {
  key: "key",
  password: "password",
  setting: "config value",
  home: "home folder name",
  custom: "listed secret",
};

type Counts = Omit<RedactionReport, "replacements"> & {
  readonly replacements: Partial<RedactionReport["replacements"]>;
};

/** A sentence on what was replaced, if anything was. */
export function describeRedaction(report: Counts | null): string | undefined {
  if (!report) return undefined;
  const { replacements, episodes, checked, configs } = report;
  const kinds = (Object.keys(NOUNS) as RedactionKind[]).flatMap((kind) =>
    replacements[kind] ? counted(replacements[kind], NOUNS[kind]) : [],
  );
  if (kinds.length === 0) return undefined;
  const places = [
    ...(episodes > 0 ? [`${episodes.toLocaleString("en")} of ${counted(checked, "episode")}`] : []),
    ...(configs > 0 ? ["the run's description"] : []),
  ];
  return `Redacted ${kinds.join(", ")}, in ${places.join(" and ")}.`;
}

export const describeExposure = (episodes: number, isCertain = true): string =>
  `Warning: a credential from ${counted(episodes, "episode")} ${isCertain ? "is" : "may be"} in the output. Before you share it, write it again with --redact.`;
