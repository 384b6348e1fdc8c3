// The folder in which one page's commands run: a copy of the demo's runs, an emulated Platform and a webhook.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { root, scratch, startServer } from "@episodekit/testkit";
import { expect, onTestFinished } from "vitest";

const WEBHOOK = "http://localhost:8080";

/** `demo` has the folder in which the demo ran, and what it printed. */
export async function openSandbox(demo) {
  const [cwd, bin] = [scratch(), scratch()];
  cpSync(join(demo.dir, "episodekit-out"), join(cwd, "episodekit-out"), { recursive: true });
  for (const folder of ["examples", "tools"]) symlinkSync(join(root, folder), join(cwd, folder));
  symlinkSync(join(root, "apps/cli/bin/episodekit.js"), join(bin, "episodekit"));
  const emulator = await startEmulator();
  onTestFinished(emulator.close);
  const webhook = await startServer(() => ({}));
  const home = { HOME: cwd, XDG_CACHE_HOME: undefined, XDG_STATE_HOME: undefined };
  const env = { ...process.env, ...emulator.env, ...home, FORCE_COLOR: "0", PATH: bin + delimiter + process.env.PATH };

  return {
    write(path, text) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    },

    /** Runs a line of shell, and gives stdout and stderr as a terminal would show them. */
    async run(command) {
      const line = command.replace(/^npm start -- /, "episodekit ");
      if (/^(npm start|episodekit demo) *(#.*)?$/.test(line)) return demo.output;
      const output = await shell(line.replaceAll(WEBHOOK, webhook.url), { cwd, env });
      return output.replaceAll(webhook.url, WEBHOOK).replaceAll(cwd, "/home/you");
    },
  };
}

/** A line must succeed, unless it ends in `# exits with N`. One that serves the viewer is stopped once its page loads. */
async function shell(line, options) {
  const serves = line.startsWith("episodekit view") && !/--(out|help)/.test(line);
  const script = `exec 2>&1; ${serves ? "exec " : ""}${line}`;
  const child = spawn("bash", ["-eo", "pipefail", "-c", script], { ...options, stdio: ["ignore", "pipe", "ignore"] });
  const closed = once(child, "close");
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    output += text;
  });
  if (!serves) {
    const [status] = await closed;
    expect(status, `${line}\n${output}`).toBe(Number(line.match(/# exits with (\d+)/)?.[1] ?? 0));
    return output;
  }
  try {
    await expect.poll(() => output, { message: line }).toMatch(/http:\/\/\S+\s/);
    expect((await fetch(output.match(/http:\/\/\S+/)[0])).status).toBe(200);
    return output;
  } finally {
    child.kill();
    await closed;
  }
}
