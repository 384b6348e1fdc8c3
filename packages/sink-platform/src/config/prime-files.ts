import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { SettingProblem } from "@episodekit/http";
import { isRecord } from "@episodekit/utils";

type Values = Readonly<Record<string, unknown>>;

/** What the files of the `prime` command say: `config.json`, or the selected context. */
export function readPrimeFiles(context: string | undefined): Values {
  const folder = join(homedir(), ".prime");
  const config = readObject(join(folder, "config.json")) ?? {};
  return context ? inContext(config, folder, context) : config;
}

/** As in the `prime` command, a context inherits only the key: with no team or address, it has the defaults. */
function inContext(config: Values, folder: string, name: string): Values {
  if (!/^[\w-]+$/.test(name)) throw new SettingProblem("a context's name is letters, digits, - and _", "context");
  const { api_key, traces_opt_out } = config;
  if (name.toLowerCase() === "production") return { api_key, traces_opt_out };
  const path = join(folder, "environments", `${name}.json`);
  const values = readObject(path);
  if (values) return { api_key, ...values, traces_opt_out };
  throw new SettingProblem(
    `${path} is missing or is not a JSON object. Create it, or select another context`,
    "context",
  );
}

function readObject(path: string): Values | undefined {
  try {
    const value: unknown = JSON.parse(readFileSync(path, "utf8"));
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
