import { defineConfig } from "vitest/config";
// @boundaries-ignore every suite extends the root's configuration
import base from "../../vitest.config.ts";

export default defineConfig({
  ...base,
  // The first use of a server installs it.
  test: { ...base.test, include: ["tools/cluster/**/*.test.ts"], testTimeout: 600_000, hookTimeout: 600_000 },
});
