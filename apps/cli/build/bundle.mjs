// Bundles the command, with a chunk for each `import()`, so that a subcommand loads only what it uses.
// `bundle.mjs DIR --with-peers` also builds in our optional packages, for an install that cannot add them.
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "rolldown";
import { licenses } from "./licenses.mjs";
import { locatedFiles } from "./located-files.mjs";
import { isThirdParty, packageOf } from "./packages.mjs";

const { positionals, values } = parseArgs({ allowPositionals: true, options: { "with-peers": { type: "boolean" } } });
const [dir] = positionals;

function isOptionalPeer(specifier, importer) {
  if (!importer || specifier.startsWith(".") || importer.startsWith("\0") || isThirdParty(importer)) return false;
  const name = specifier.match(/^(@[^/]+\/)?[^/]+/)?.[0];
  if (values["with-peers"] && name?.startsWith("@episodekit/")) return false;
  return packageOf(importer).peerDependenciesMeta?.[name]?.optional === true;
}

/** What every reading of a run uses is one chunk. As forty small ones, it makes a quick command a tenth slower. */
const READING = /packages.(reader.dist.read-run|dataset.dist.(scan.read-range|tables.(tables-job|snapshot)))\.js$/;
const codeSplitting = { groups: [{ name: "read", test: READING }] };

rmSync(dir, { recursive: true, force: true });
await build({
  input: fileURLToPath(new URL("../src/main.ts", import.meta.url)),
  platform: "node",
  external: isOptionalPeer,
  makeAbsoluteExternalsRelative: false,
  plugins: [locatedFiles(), licenses()],
  onLog(level, log, report) {
    report(log.code === "UNRESOLVED_IMPORT" && !isThirdParty(log.id ?? "") ? "error" : level, log);
  },
  checks: { pluginTimings: false, ineffectiveDynamicImport: false },
  // Function names and line breaks stay, so that a stack trace can be read.
  output: {
    dir,
    codeSplitting,
    comments: false,
    keepNames: true,
    minify: { mangle: true, codegen: { removeWhitespace: false } },
  },
});
