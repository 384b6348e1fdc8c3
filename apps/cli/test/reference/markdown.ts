import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "@episodekit/testkit";
import { expect } from "vitest";

export const code = (text) => `\`${text}\``;

export const table = (header, rows) =>
  [header, header.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");

/** The first doc comment of each member that these source files declare, by the member's name. */
export function docComments(...files) {
  const source = files.map((file) => readFileSync(join(root, file), "utf8")).join("\n");
  const members = source.matchAll(/\/\*\* ?((?:(?!\*\/).)*)\*\/\s+(?:readonly )?(\w+)\??:/gs);
  const comments = new Map(
    [...members].reverse().map(([, text, name]) => [name, text.replace(/\s*\n\s*\*? */g, " ").trim()]),
  );
  return (name) => comments.get(name) ?? expect.fail(`${name} needs a doc comment in ${files.join(" or ")}`);
}

/** Checks the parts of a reference page between `<!-- generated: NAME -->` and `<!-- end -->`. `--update` writes them. */
export async function expectGenerated(page, parts) {
  const path = join(root, "docs/reference", page);
  const names = [];
  const input = readFileSync(path, "utf8").replace(/<!-- generated: (\S+) -->.*?<!-- end -->/gs, (_, name) => {
    names.push(name);
    return `<!-- generated: ${name} -->\n\n${parts[name]}\n\n<!-- end -->`;
  });
  expect(names.sort(), `the generated parts of ${page}`).toEqual(Object.keys(parts).sort());
  const biome = [join(root, "node_modules/.bin/biome"), ["format", `--stdin-file-path=${path}`]];
  const formatted = execFileSync(...biome, { cwd: root, input, encoding: "utf8" });
  await expect(formatted).toMatchFileSnapshot(path, "run `npm run docs`");
}
