import { defineConfig } from "vitest/config";
// @boundaries-ignore every suite extends the root's configuration
import base from "../../vitest.config.ts";

export default defineConfig({
  ...base,
  // A test's first use of a Python release installs it.
  test: { ...base.test, include: ["tools/interop/**/*.test.ts"], testTimeout: 600_000, hookTimeout: 600_000 },
});
