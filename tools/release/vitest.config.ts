import { defineConfig } from "vitest/config";
// @boundaries-ignore every suite extends the root's configuration
import base from "../../vitest.config.ts";

export default defineConfig({
  ...base,
  // These tests install packages.
  test: { ...base.test, include: ["tools/release/**/*.test.ts"], testTimeout: 600_000, hookTimeout: 600_000 },
});
