import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Alert, WatchOptions } from "../types.ts";

/** Somewhere that alerts go. */
export interface Target {
  /** For messages. A webhook's path is its credential, so this never holds one. */
  readonly name: string;
  send(alert: Alert, signal: AbortSignal): Promise<unknown>;
  /** Whether to try again after this failure. */
  mayPass?(error: unknown): boolean;
}

export function targetsOf({ alertUrls = [], alertCommands = [], onAlert }: WatchOptions): Target[] {
  const callback: Target[] = onAlert ? [{ name: "onAlert", send: async (alert) => onAlert(alert) }] : [];
  return [...alertUrls.map(webhook), ...alertCommands.map(command), ...callback];
}

/** Slack reads `<...>` as a link or a mention, and an alert can quote a model's words. */
const forSlack = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function webhook(address: string): Target {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error("--alert needs an http:// or https:// address.");
  const { origin, pathname, username, password } = url;
  return {
    name: origin,
    async send(alert, signal) {
      const { HttpClient, basicAuth } = await import("@episodekit/http");
      const login =
        username || password ? basicAuth(decodeURIComponent(username), decodeURIComponent(password)) : undefined;
      const http = new HttpClient({
        headers: { "content-type": "application/json", ...(login && { authorization: login }) },
      });
      try {
        await http.send(origin + pathname + url.search, {
          body: JSON.stringify({ ...alert, text: forSlack(alert.text) }),
          signal,
        });
      } catch (error) {
        if (error instanceof Error && pathname !== "/") error.message = error.message.replaceAll(pathname, "/...");
        throw error;
      } finally {
        await http.close();
      }
    },
    mayPass: (error) => ["retry", "ambiguous"].includes(Object(error).kind),
  };
}

function command(line: string): Target {
  return {
    name: "the --on-alert command",
    async send(alert, signal) {
      // In a group of its own it outlives the Ctrl-C or the SIGTERM that it is to tell of. Stdout is the job's.
      const child = spawn(line, { shell: true, detached: true, stdio: ["pipe", process.stderr.fd, "inherit"], signal });
      child.stdin?.on("error", () => {}).end(`${JSON.stringify(alert)}\n`);
      const [status, fatal] = await once(child, "exit");
      if (status !== 0) throw new Error(fatal ? `it was killed by ${fatal}` : `it exited with status ${status}`);
    },
  };
}
