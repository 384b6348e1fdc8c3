import { lstatSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

type Values = Readonly<Record<string, unknown>>;

/** Configuration that cannot work. The message says what to do, and never quotes a secret. */
export class ConfigProblem extends Error {
  readonly option: string | undefined;

  constructor(message: string, option?: string) {
    super(message);
    this.option = option;
  }
}

/** What the files of the `prime` command say: `config.json`, under the selected context, under the project's pin. */
export function readPrimeFiles(context: string | undefined): Values {
  const folder = join(homedir(), ".prime");
  const config = readObject(join(folder, "config.json")) ?? {};
  const pin = context ? {} : findPin(process.cwd());
  const name = context ?? (typeof pin.context === "string" ? pin.context : undefined);
  return { ...(name ? inContext(config, folder, name) : config), ...("team_id" in pin && { team_id: pin.team_id }) };
}

function inContext(config: Values, folder: string, name: string): Values {
  if (!/^[\w-]+$/.test(name)) throw new ConfigProblem("a context's name is letters, digits, - and _", "context");
  if (name.toLowerCase() === "production") return { api_key: config.api_key, traces_opt_out: config.traces_opt_out };
  const path = join(folder, "environments", `${name}.json`);
  const values = readObject(path);
  if (values) return { ...config, ...values };
  throw new ConfigProblem(
    `${path} is missing or is not a JSON object. Create it, or select another context`,
    "context",
  );
}

function findPin(folder: string): Values {
  if (folder === homedir()) return {};
  const path = join(folder, ".prime", "context.json");
  if (isOwnFile(path)) return readObject(path) ?? {};
  return dirname(folder) === folder ? {} : findPin(dirname(folder));
}

/** A pin that somebody else put in a shared folder must not choose where our episodes go. */
function isOwnFile(path: string): boolean {
  try {
    const file = lstatSync(path);
    return file.isFile() && lstatSync(dirname(path)).isDirectory() && file.uid === (process.getuid?.() ?? file.uid);
  } catch {
    return false;
  }
}

function readObject(path: string): Values | undefined {
  try {
    const value: unknown = JSON.parse(readFileSync(path, "utf8"));
    return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Values) : undefined;
  } catch {
    return undefined;
  }
}
