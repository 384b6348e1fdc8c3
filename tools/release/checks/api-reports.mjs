import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { entryPoints } from "./workspace.mjs";

const quiet = { default: { logLevel: "none" } };

/** Matches the name of an entry point, or of its report, that promises users nothing. */
export const INTERNAL = /[./](internal|unstable)\b|^@episodekit\/(utils|wording)\b/;

/** Writes a package's API reports into `folder`, one for each entry point that is meant for users. */
export function writeApiReports(manifest, folder) {
  const entries = entryPoints(manifest).filter(({ specifier }) => !INTERNAL.test(specifier));
  if (entries.length === 0) return;
  mkdirSync(folder, { recursive: true });
  const files = entries.map(({ types }) => types);

  let compilerState;
  for (const { specifier, types } of entries) {
    const config = ExtractorConfig.prepare({
      packageJsonFullPath: join(manifest.dir, "package.json"),
      configObject: {
        projectFolder: manifest.dir,
        mainEntryPointFilePath: types,
        newlineKind: "lf",
        compiler: {
          overrideTsconfig: { files, compilerOptions: { module: "nodenext", skipLibCheck: true, types: ["node"] } },
        },
        apiReport: {
          enabled: true,
          reportFileName: specifier.replace("@episodekit/", "").replaceAll("/", "."),
          reportFolder: folder,
          reportTempFolder: folder,
        },
        messages: { extractorMessageReporting: quiet, tsdocMessageReporting: quiet },
      },
    });
    compilerState ??= CompilerState.create(config, { additionalEntryPoints: files });
    const result = Extractor.invoke(config, {
      compilerState,
      localBuild: true,
      messageCallback: (message) => {
        message.handled = message.logLevel !== "error";
      },
    });
    if (result.errorCount > 0) throw new Error(`Could not write the API report of ${specifier}.`);
  }
}
