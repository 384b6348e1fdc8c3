import { once } from "node:events";
import { createServer } from "node:http";
import { quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { expect, onTestFinished, test } from "vitest";
import { open, region, textOf, view } from "./viewing.ts";

const PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";

/** Stands for a remote site, and notes what it is asked for. */
async function elsewhere() {
  const requests = [];
  const server = createServer((request, reply) => {
    requests.push([request.url, request.headers.referer]);
    reply.setHeader("Connection", "close").end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

test("markup stays text in every field and every view", async () => {
  const site = await elsewhere();
  const markup = `<img class=planted src=${site.url}/a onerror=alert(1)></pre><script>alert(2)</script>![](${site.url}/b)&x=#`;
  const error = { type: markup, message: markup, traceback: markup };
  const call = { id: markup, name: markup, arguments: markup };
  const record = quizRecord(markup, {
    ok: false,
    env: { id: markup },
    task: { type: "Task", key: markup, data: { name: markup, prompt: markup, [markup]: markup } },
    errors: [error],
    messages: [
      { role: markup, content: markup },
      { role: "assistant", content: [{ type: "text", text: markup }], reasoning_content: markup, tool_calls: [call] },
    ],
    trace: { agent: { name: markup, config: { model: markup } }, metrics: { [markup]: 1 }, info: { markup } },
  });
  const dir = scratch();
  const page = await open((await view([writeRun(dir, "a", [record]), writeRun(dir, "b", [record])])).url);
  const showsText = async (locator) => {
    await textOf(locator).toContain(markup);
    expect(await page.locator(".planted, body script").count()).toBe(0);
  };

  await showsText(region(page, "Errors"));
  await showsText(region(page, "Rewards and metrics"));
  await page.getByRole("link", { name: "Compare" }).click();
  await showsText(region(page, "Tasks"));
  await region(page, "Tasks").getByRole("table").getByRole("link").first().click();
  await showsText(region(page, "Episodes"));
  await page.locator(".row-link").click();
  await showsText(page.locator(".assistant > pre"));
  await showsText(region(page, "Episode"));
  await page.keyboard.press("g");
  await showsText(page.locator(".attempts"));
  await page.keyboard.press("4");
  await showsText(region(page, "Runs"));
  expect(site.requests).toEqual([]);
});

test("an embedded image is shown, and a remote one is fetched only when asked for", async () => {
  const site = await elsewhere();
  const urls = [PIXEL, `${site.url}/photo.png`, "javascript:alert(1)", "data:image/svg+xml,<svg/>"];
  const content = urls.map((url) => ({ type: "image_url", image_url: { url } }));
  const path = writeRun(scratch(), "images", [quizRecord("e", { messages: [{ role: "user", content }] })]);
  const page = await open(`${(await view([path])).url}#episode=e`);
  const message = page.getByRole("article");
  await textOf(message).toContain("javascript:alert(1)");
  await expect.poll(() => message.locator("img").evaluateAll((all) => all.map((img) => img.naturalWidth))).toEqual([1]);
  expect(site.requests).toEqual([]);

  // The click is strict, so it also shows that no other address became a link.
  await message.getByRole("link").click();
  await expect.poll(() => site.requests[0]).toEqual(["/photo.png", undefined]);
});

test("control characters are made visible, and a huge message is folded and keeps the page's width", async () => {
  const messages = [
    { role: "user", content: "safe\u202Etxt.exe\u001b[2J" },
    { role: "assistant", content: `${"x".repeat(50_000)}END` },
  ];
  const page = await open(
    `${(await view([writeRun(scratch(), "odd", [quizRecord("e", { messages })])])).url}#episode=e`,
  );
  await textOf(page.locator(".user pre")).toBe("safe\\u202etxt.exe\\u001b[2J");
  await textOf(page.locator(".assistant pre")).toMatch(/x…$/);
  await page.getByRole("button", { name: "Show all 50,003 characters" }).click();
  await textOf(page.locator(".assistant pre")).toMatch(/END$/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(1280);
});
