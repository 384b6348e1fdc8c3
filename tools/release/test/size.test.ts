import { build } from "esbuild";
import { expect, test } from "vitest";

// What one import adds to a user's bundle, minified. Raise a budget only for something that is worth its bytes.
test.each([
  ["parseEpisode", "schema", 190],
  ["digestEpisode", "aggregates", 22],
  ["buildSamples", "samples", 15],
  ["defineSink", "sink", 2],
  ["startEpisode", "recorder", 230],
])("%s of %s bundles to at most %d KB", async (name, folder, budgetKb) => {
  const { outputFiles } = await build({
    stdin: { contents: `export { ${name} } from "@episodekit/${folder}";`, resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    write: false,
  });
  expect(outputFiles[0].contents.length / 1000).toBeLessThanOrEqual(budgetKb);
});
