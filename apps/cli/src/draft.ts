import { randomUUID } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { EXIT } from "./exit.ts";
import { clearProgress } from "./progress.ts";

/** Gives `write` an unused path beside `target`, and removes what is left there when it ends, fails or is interrupted. */
export async function withDraft<Result>(target: string, write: (draft: string) => Promise<Result>): Promise<Result> {
  const draft = join(dirname(target), `.episodekit-${randomUUID()}.tmp`);
  const discard = () => existsSync(draft) && rmSync(draft, { recursive: true, force: true });
  const interrupt = () => {
    clearProgress();
    discard();
    process.exit(EXIT.interrupted);
  };
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    return await write(draft);
  } finally {
    discard();
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
