// A bundler follows imports, but not the files that a module finds from its own location: workers, WebAssembly,
// pages and scripts. This plugin brings them along, under `files/PACKAGE/`.
// Other projects' packages go under `files/node_modules/`, where linters and bundlers know them for such.
import { cpSync, existsSync } from "node:fs";
import { basename, dirname, join, posix, relative, resolve, sep } from "node:path";
import { Visitor } from "rolldown/utils";
import { isThirdParty, packageOf, packageScope } from "./packages.mjs";

const NOT_NEEDED_TO_RUN = /(^node_modules|^__pycache__|\.d\.[cm]?ts|\.map)$/;

export function locatedFiles() {
  const copies = new Map();

  /** Copies a file or folder of a package, and gives its address as a chunk sees it. */
  function copy(path, manifest) {
    const address = addressOf(path, manifest);
    if (existsSync(path)) copies.set(address, path);
    return address;
  }

  /** Another project's module stays unbundled, in a copy of its package, where it finds whatever it looks for. */
  function forwardToCopy(id, program) {
    const manifest = packageOf(id);
    if (Object.keys(manifest.dependencies ?? {}).length > 0) {
      throw new Error(`${id} reads files beside itself, so it is copied, but the copy would lack its dependencies.`);
    }
    copy(packageScope(dirname(id)), manifest);
    const specifier = JSON.stringify(addressOf(id, manifest));
    const exported = program.body.filter(({ type }) => type.startsWith("Export"));
    if (exported.length === 0) return `module.exports = require(${specifier});`;
    const hasDefault = exported.some(
      (node) => node.type === "ExportDefaultDeclaration" || node.specifiers?.some((s) => s.exported.name === "default"),
    );
    return `export * from ${specifier};${hasDefault ? `export { default } from ${specifier};` : ""}`;
  }

  /** What replaces `new URL(reference, import.meta.url)` in a module of ours. */
  function relocate(context, id, reference, source) {
    const manifest = packageOf(id);
    // Of a template, the fixed start names the folder.
    const path = reference.quasis ? reference.quasis[0].value.cooked.replace(/[^/]*$/, "") : reference.value;
    if (typeof path !== "string") throw new Error(`${id}: write the path in new URL(${source}, ...) as a literal.`);
    const target = resolve(dirname(id), path);
    if (isCompiledModule(target, manifest)) {
      const fileName = `${basename(manifest.dir)}-${relative(manifest.dir, target).split(sep).slice(1).join("-")}`;
      context.emitFile({ type: "chunk", id: target, fileName, preserveSignature: "allow-extension" });
      return `new URL("./${fileName}", import.meta.url)`;
    }
    copy(target, manifest);
    return `new URL(${source}, new URL("${addressOf(id, manifest)}", import.meta.url))`;
  }

  return {
    name: "located-files",
    resolveId: { filter: { id: /^\.\/files\// }, handler: (id) => (isCopied(id) ? { id, external: true } : null) },
    transform: {
      filter: { code: /import\.meta\.|__dirname/ },
      handler(code, id) {
        const program = this.parse(code, { lang: id.endsWith(".ts") ? "ts" : "js" });
        const { urls, locations } = findLocations(program);
        if (isThirdParty(id)) return locations.size > 0 ? forwardToCopy(id, program) : null;
        if (locations.has("dirname") || locations.has("filename")) {
          throw new Error(`${id}: the bundle cannot follow import.meta.dirname. Use new URL("PATH", import.meta.url).`);
        }
        return urls.reduceRight((edited, { start, end, arguments: [reference] }) => {
          const replacement = relocate(this, id, reference, code.slice(reference.start, reference.end));
          return edited.slice(0, start) + replacement + edited.slice(end);
        }, code);
      },
    },
    writeBundle({ dir }) {
      const filter = (path) => !NOT_NEEDED_TO_RUN.test(basename(path));
      for (const [address, path] of copies) cpSync(path, join(dir, address), { recursive: true, filter });
    },
  };

  function isCopied(address) {
    return [...copies.keys()].some((folder) => address.startsWith(`${folder}/`));
  }
}

function addressOf(path, { name, dir }) {
  const folder = isThirdParty(path) ? "files/node_modules" : "files";
  return `./${posix.join(folder, name, ...relative(dir, path).split(sep))}`;
}

/** A module that is named by its address is a worker's entry, unlike a script that was built for a page. */
function isCompiledModule(path, { dir }) {
  const [folder, ...rest] = relative(dir, path).split(sep);
  return folder === "dist" && path.endsWith(".js") && existsSync(join(dir, "src", ...rest).replace(/js$/, "ts"));
}

/** A module's `new URL(..., import.meta.url)` expressions, and each way in which it asks where it is. */
function findLocations(program) {
  const urls = [];
  const locations = new Set();
  const metaProperty = (node) => (node?.object?.type === "MetaProperty" ? node.property.name : undefined);
  new Visitor({
    NewExpression(node) {
      if (node.callee.name === "URL" && metaProperty(node.arguments[1]) === "url") urls.push(node);
    },
    MemberExpression(node) {
      if (["url", "dirname", "filename"].includes(metaProperty(node))) locations.add(node.property.name);
    },
    Identifier({ name }) {
      if (name === "__dirname") locations.add("dirname");
    },
  }).visit(program);
  return { urls, locations };
}
