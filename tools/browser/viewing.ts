import { chromiumPath, episodekit } from "@episodekit/testkit";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

let browser: Browser;

beforeAll(async () => {
  browser = await chromium.launch({
    executablePath: chromiumPath(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      // Chromium looks up its maker's hosts at every start.
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
});
afterAll(() => browser?.close());

/** Runs `episodekit view` until the test ends. */
export async function view(paths, options = {}) {
  const command = episodekit(["view", ...paths, "--port", "0"], options);
  const stop = async () => {
    command.child.kill("SIGINT");
    await command;
  };
  onTestFinished(stop);
  await expect.poll(() => command.output.stdout, { interval: 10 }).toMatch(/\n$/);
  return { url: command.output.stdout.trim(), pid: command.child.pid, stop };
}

/** Opens an address in a fresh profile. The test fails on a script error, a policy violation or a foreign request. */
export async function open(url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  const faults = [];
  const own = url.startsWith("file:") ? url.split("#")[0] : new URL(url).origin;
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(own) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export const region = (page, name) => page.getByRole("region", { name, exact: true });

/** Waits for a locator's text, with white space collapsed. */
export const textOf = (locator) =>
  expect.poll(async () => (await locator.allInnerTexts()).join(" ").replace(/\s+/g, " "));

/** Waits for one column of a table, counted from 1. */
export const column = (table, number) =>
  expect.poll(() => table.locator(`tbody td:nth-child(${number})`).allInnerTexts());
