import { defineConfig } from "vitest/config";

export default defineConfig({
  // Libraries are tested from source. Tests of the command run its built bin.
  ssr: { resolve: { conditions: ["@episodekit/source"] } },
  test: {
    include: ["{packages,apps,examples}/*/{src,test}/**/*.test.ts"],
    setupFiles: ["tools/testkit/setup.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
