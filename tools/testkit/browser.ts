import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The Chromium that browser tests drive: the one named by `CHROMIUM`, or else the one on PATH. */
export function chromiumPath() {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, name)),
  );
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("No Chromium was found. Install it, or set CHROMIUM to its path.");
  return found;
}
