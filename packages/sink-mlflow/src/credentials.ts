import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileOf } from "@episodekit/http";

/** The section `[mlflow]` of `~/.mlflow/credentials`, as Python's configparser reads it, under upper-case names. */
export function savedLogin(): ReadonlyMap<string, string> {
  const path = join(homedir(), ".mlflow", "credentials");
  const text = (existsSync(path) && fileOf({ name: "~/.mlflow/credentials", value: path })) || "";
  const section = text.split(/^\s*(?=\[)/m).find((part) => part.startsWith("[mlflow]")) ?? "";
  const entries = [...section.matchAll(/^[ \t]*(\w+)[ \t]*[=:](.*)$/gm)];
  return new Map(entries.map(([, name = "", value = ""]) => [name.toUpperCase(), value.trim().replaceAll("%%", "%")]));
}
