// Puts the bundled command in the root's `dist`, which is what an install from git packs.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "@episodekit/bootstrap";
import { stageCommand } from "./command.mjs";

rmSync(join(root, "dist"), { recursive: true, force: true });
stageCommand(join(root, "dist"));
