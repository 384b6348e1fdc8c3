import { once } from "node:events";
import { createServer } from "node:http";
import { chromiumPath, fixture, readLines } from "@episodekit/testkit";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { useEverything } from "./portable.page.js";

test("the portable packages bundle for a browser, and work where code generation is forbidden", async () => {
  const lines = [
    "conformance/episode-0.3.1/episodes.jsonl",
    "conformance/episode-0.2.2/episodes.jsonl",
    "awkward-inputs/bad-parents.jsonl",
  ].flatMap((file) => readLines(fixture(file)));

  // The page runs by itself: code that the test driver evaluates is exempt from the page's policy.
  const contents = `
    import { useEverything } from "./portable.page.js";
    try { new Function(""); } catch { window.forbidden = true; }
    window.result = useEverything(${JSON.stringify(lines)});`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    platform: "browser",
    write: false,
  });

  const server = createServer((request, response) => {
    const script = request.url === "/page.js";
    response.setHeader("content-security-policy", "default-src 'self'");
    response.setHeader("content-type", script ? "text/javascript" : "text/html");
    response.end(script ? outputFiles[0].text : '<script src="/page.js"></script>');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  onTestFinished(async () => {
    await browser.close();
    server.close();
  });

  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  expect(await page.evaluate(() => window.forbidden)).toBe(true);
  const result = await page.evaluate(() => window.result);
  expect(result).toEqual(await useEverything(lines));
  expect(result.problems).toHaveLength(2);
  expect(result.recorded).toEqual(["2 + 2?", "4"]);
});
