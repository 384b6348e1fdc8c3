import { readdirSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { isThirdParty, packageOf } from "./packages.mjs";

/** A plugin that writes the licence of each third-party package in the bundle. */
export function licenses() {
  return {
    name: "licenses",
    generateBundle() {
      const files = [...this.getModuleIds()].filter((id) => isAbsolute(id) && isThirdParty(id));
      const notices = new Set([...new Set(files.map(packageOf))].map(notice));
      this.emitFile({ type: "asset", fileName: "THIRD-PARTY-LICENSES.txt", source: [...notices].sort().join("\n") });
    },
  };
}

function notice({ name, version, license, dir }) {
  const texts = readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[sc]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(dir, entry.name), "utf8").trim());
  return `${"=".repeat(80)}\n${[`${name} ${version} (${license})`, ...texts].join("\n\n")}\n`;
}
