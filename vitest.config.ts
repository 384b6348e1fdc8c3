import { defaultExclude, defineConfig } from "vitest/config";

/** A suite in `tools/`. The first use of a program installs it, so its tests may take minutes. */
const suite = (name: string) => ({
  extends: true as const,
  test: { name, include: [`tools/${name}/**/*.test.ts`], testTimeout: 600_000, hookTimeout: 600_000 },
});

/** These start many processes or run long simulations, so they run apart from `npm test`. */
const SLOW = [
  "apps/cli/test/{analysis,cluster,export,pull,push,push-platform,reading,reference,run,sinks,watch}.test.ts",
  "apps/cli/test/faults/*.test.ts",
  "packages/aggregates/src/compare/coverage.test.ts",
  "packages/monitor/test/process.test.ts",
  "packages/push/test/{alerts,watch}.test.ts",
];

export default defineConfig({
  // Libraries are tested from source. Tests of the command run its built bin.
  ssr: { resolve: { conditions: ["@episodekit/source"] } },
  test: {
    setupFiles: ["tools/testkit/setup.ts"],
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["{packages,apps,examples}/*/{src,test}/**/*.test.ts"],
          exclude: [...defaultExclude, ...SLOW],
        },
      },
      { extends: true, test: { name: "slow", include: SLOW } },
      ...["interop", "browser", "cluster", "release"].map(suite),
      { extends: true, test: { name: "python", include: ["tools/interop/lint.ts"], testTimeout: 600_000 } },
    ],
  },
});
