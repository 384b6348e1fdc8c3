import { defineConfig } from "vitest/config";
import base from "../../../vitest.config.ts";

export default defineConfig({
  ...base,
  test: { ...base.test, include: ["apps/viewer/browser/*.test.ts"], expect: { poll: { timeout: 30_000 } } },
});
