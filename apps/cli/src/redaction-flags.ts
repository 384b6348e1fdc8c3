import { type Command, Option } from "commander";
import { collect } from "./options.ts";

export interface RedactionFlags {
  readonly redact?: boolean;
  readonly secretsFile?: readonly string[];
  readonly secretEnv?: readonly string[];
}

/** Further secrets come from a file or a variable, since a command's arguments show in `ps` and in logs. */
export function addSecretFlags(command: Command): Command {
  const option = (flags: string, help: string) => new Option(flags, help).argParser(collect).implies({ redact: true });
  return command
    .addOption(option("--secrets-file <file>", "also redact each line of this file"))
    .addOption(option("--secret-env <name>", "also redact the value of this variable; repeat it for several"));
}

/** For a command that writes a file. With neither flag `redact` is undefined, so that `--upstream` can turn it off. */
export function addRedactFlags(command: Command): Command {
  command
    .option("--redact", "take out secrets and home folder names (the default)")
    .option("--no-redact", "leave secrets and home folder names in");
  return addSecretFlags(command);
}
