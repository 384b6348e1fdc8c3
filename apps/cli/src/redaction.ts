import type { RedactionKind, RedactionReport } from "@episodekit/redact";
import { StartError } from "./exit.ts";
import { counted } from "./output.ts";
import type { RedactionFlags } from "./redaction-flags.ts";
import { refuseToShare } from "./rejects.ts";
import { readSecretsFile } from "./secrets-file.ts";

/** The texts that `--secrets-file` and `--secret-env` name. */
export async function secretsOf(flags: RedactionFlags & { readonly out?: string }): Promise<string[]> {
  const { redact, out, secretsFile = [], secretEnv = [] } = flags;
  if (out !== undefined) for (const file of secretsFile) await refuseToShare(out, file, "--secrets-file");
  if (redact === false && secretsFile.length + secretEnv.length > 0) {
    throw new StartError(
      "--no-redact would leave in the secrets of --secrets-file and --secret-env. Give one or the other.",
    );
  }
  return [...(await Promise.all(secretsFile.map(readSecretsFile))).flat(), ...secretEnv.map(secretInVariable)];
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
  tokens: "token id list",
};

/** A sentence on what was replaced, if anything was. */
export function describeRedaction(report: RedactionReport | null): string | undefined {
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
  return `Redacted ${kinds.join(", ")}, in ${places.join(" and ") || "the names of metrics"}.`;
}
