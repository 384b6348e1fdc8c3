import { defineConfig } from "vitest/config";
// @boundaries-ignore every suite extends the root's configuration
import base from "../../vitest.config.ts";

export default defineConfig({
  ...base,
  test: { ...base.test, include: ["tools/browser/*.test.ts"], expect: { poll: { timeout: 30_000 } } },
});
