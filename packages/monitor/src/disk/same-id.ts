import { hash } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { errorMessage } from "@episodekit/utils";
import { FILE_MODE, makeFolder } from "./files.ts";
import { Layout } from "./layout.ts";

/**
 * Keeps an episode whose id another has taken, and says where in a sentence. The file is named by its content, so
 * logging the episode again adds nothing.
 */
export async function keepSameId(dir: string, line: Uint8Array): Promise<string> {
  const folder = new Layout(dir).sameId;
  const file = join(folder, `${hash("sha256", line).slice(0, 16)}.jsonl`);
  try {
    await makeFolder(folder);
    await writeFile(file, line, { mode: FILE_MODE });
    return `This one is kept in ${file}`;
  } catch (error) {
    return `This one could not be kept: ${errorMessage(error)}`;
  }
}
