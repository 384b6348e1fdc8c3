import { statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ProcessSink, processSink } from "@episodekit/sink-process";

/** The folder of the Python that the command carries: the module, and the sinks that use it. */
export const pythonFolder = fileURLToPath(new URL("../../../python/", import.meta.url));

/** The sink in a Python file. The wheel's launcher names its own interpreter in the variable. */
export function pythonSink(file: string): Promise<ProcessSink> {
  const command = process.env.EPISODEKIT_PYTHON || "python3";
  return processSink({ command, args: [join(pythonFolder, "sinks/serve.py"), file] });
}

/** The sink in a file that is not JavaScript: Python, or any program that speaks the sink protocol. */
export function programSink(file: string): Promise<ProcessSink> {
  if (file.endsWith(".py")) return pythonSink(file);
  if (statSync(file).mode & 0o111) return processSink({ command: file });
  throw new Error(`${file} is neither JavaScript nor Python, so it must be executable. Run chmod +x on it`);
}
