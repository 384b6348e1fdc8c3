// Makes `npm install git+URL` work: npm runs this in its clone, and then packs `dist`, which is the bundled
// command.
import { join } from "node:path";
import { build, install, providePnpm, root, step } from "./workspace.mjs";

const { env } = process;

// pnpm runs the root's `prepare` too, after every install.
if (env.npm_config_user_agent?.startsWith("pnpm/")) process.exit(0);

if (env._PACOTE_NO_PREPARE_ && env.npm_config_global === "true" && env.npm_config_install_links !== "true") {
  console.error("npm would leave a broken link. Run `npm install -g --install-links` with the same URL.");
  process.exit(1);
}

providePnpm();
install();
build();
step("", process.execPath, [join(root, "tools/package/stage-root.mjs")]);
