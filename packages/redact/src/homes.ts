import { type Finder, plainestPart } from "./echoes.ts";
import type { Span } from "./spans.ts";

/** The accounts of images and machines. They name nobody. */
const NOBODY =
  /^(admin|administrator|agent|app|appuser|coder|default|dev|developer|ec2-user|guest|jovyan|linuxbrew|me|name|node|public|root|runner|sandbox|shared|test|ubuntu|user\d?|username|vagrant|vscode|you|your_?-?(user)?name)$/i;
/** What follows `/home/` in the routes and source trees of web apps. */
const PAGE =
  /^(about|accounts?|api|assets|blog|cart|components?|contact|content|css|dashboard|data|details?|docs|edit|explore|feed|help|hooks|images|img|inbox|index|items|js|layouts?|list|login|main|messages|news?|notifications|orders|overview|pages?|posts|products|profile|screens|search|sections|services|settings|site|src|static|styles|timeline|users|utils|views|widgets|www)$/i;

// Backslashes double each time that a text is quoted as JSON.
const SLASH = String.raw`(?:\\{0,8}/|\\{1,8})`;
/** Not the middle of a URL, an import alias or a longer path. `\n` may stand before it in quoted JSON. */
const START = String.raw`(?<=^|[^\w.~/\\@#$})\]*-]|\\[nrt]|file://|\w/|\s-[IL]|\w--|\[[\d;]{1,12}m)`;
const PARENT = String.raw`${START}(?:(?:/(?:var|data|export|mnt|nfs|fsx|gpfs|lustre|shared|usr))?\\{0,8}/(?:home|Users)|(?:[A-Za-z]:|/mnt/[a-z])${SLASH}[Uu]sers)${SLASH}`;
/** A path as tools spell it in the name of a folder: `-Users-kim-lab`, `C--Users-kim-lab`, `sums--home--kim--ckpt`. */
const DASHED = String.raw`(?:(?<=^|[/\\]|\b[A-Z]-)-(?:home|Users)-|--(?:home|Users)--)`;
const NAME = String.raw`\p{L}[\p{L}\p{N}._-]{0,63}`;
/** A backslash continues only a Windows path. Elsewhere it starts an escape, such as `\n`. */
const GOES_ON = String.raw`(?=\\{0,8}/|(?<=\\[^\\/]{1,64})\\)`;

const HOME_PATHS = [
  `${PARENT}(${NAME})${GOES_ON}`,
  // A path that stops at the home folder is known by where it stands.
  String.raw`(?<=^|(?:HOME|PWD|cwd)["']?[=:] ?["']?|\bcd )/(?:home|Users)/(\p{L}[\p{L}\p{N}_-]{0,63}(?:\.\p{L}{5,32})?)(?=$|[\s"';]|\\n)`,
  String.raw`${DASHED}(\p{L}[\p{L}\p{N}_.]{0,63})(?=-)`,
].map((source) => new RegExp(source, "gu"));

const BEFORE_A_ROUTE =
  /(?:\b(?:GET|POST|PUT|PATCH|DELETE|[Rr]oute|endpoint|page) |\b(?:href|to|url|route|action|Route path)\\*["']?[=:] ?|(?:\.(?:get|post|put|route)|\b(?:navigate|redirect|fetch|router\.push))\()\\*["'`]?$/;
const REST_OF_A_ROUTE = /^[\w./-]*(?:\/(?::\w|\{\w+\}|\[[\w.]+\]|<[\w:]+>)|\?\w+=)/;

function isRoute(text: string, start: number, end: number): boolean {
  const rest = text.slice(end, end + 100);
  if (/^\/\.\w|^[\w./-]*\.py\b/.test(rest)) return false;
  return BEFORE_A_ROUTE.test(text.slice(Math.max(0, start - 24), start)) || REST_OF_A_ROUTE.test(rest);
}

const mayHaveHome = (text: string): boolean =>
  text.includes("home") || text.includes("Users") || text.includes("\\users");

/** The names of the home folders that a text has a path into. */
export function homeNames(text: string): string[] {
  if (!mayHaveHome(text)) return [];
  return HOME_PATHS.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap(({ 0: path, 1: name = "", index }) =>
    NOBODY.test(name) || PAGE.test(name) || isRoute(text, index, index + path.length) ? [] : [name],
  );
}

const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const AFTER_PARENT = new RegExp(`${PARENT}(?=(${NAME}))`, "gu");
const AFTER_DASHES = new RegExp(`[-_](?:home|Users)[-_]{1,2}(?=(${NAME}))`, "gu");

/** Finds these names where they name a home folder, and nowhere else. */
export function homeFinder(found: readonly string[]): Finder[] {
  if (found.length === 0) return [];
  const names = new Set(found);
  const dashed = new Set([...names].flatMap((name) => [name, name.replace(/[._]/g, "-")]));
  const find = (text: string, spans: Span[]) => {
    if (!mayHaveHome(text)) return;
    findAfter(AFTER_PARENT, names, /\.+$|$/g, text, spans);
    findAfter(AFTER_DASHES, dashed, /[-_.]|$/g, text, spans);
  };
  return [{ mayMatch: mayHaveHome, find }];
}

/** Finds the longest of the names that starts after a parent and stops at one of the `ends`. */
function findAfter(parent: RegExp, names: ReadonlySet<string>, ends: RegExp, text: string, spans: Span[]): void {
  for (const { 0: prefix, 1: word = "", index } of text.matchAll(parent)) {
    const length = Array.from(word.matchAll(ends), (end) => end.index).findLast((at) => names.has(word.slice(0, at)));
    const start = index + prefix.length;
    if (length) spans.push({ start, end: start + length, kind: "home" });
  }
}

/** Finds the last part of this home folder, wherever the folder is. */
export function ownHomeFinder(home: string): Finder[] {
  const parts = home.split(/[\\/]+/).filter((part, index) => part !== "" || index === 0);
  const name = parts.pop();
  if (!name || parts.length < 2 || NOBODY.test(name)) return [];
  const parents = parts.map((part) => escapeRegExp(part));
  const slashed = String.raw`${START}${parents.join(SLASH)}${SLASH}(${escapeRegExp(name)})(?![\p{L}\p{N}_-]|\.[\p{L}\p{N}])`;
  const dashedName = escapeRegExp(name).replace(/\\\.|_/g, "[._-]");
  const dashed = String.raw`${parents.join("-{1,2}").replace(":", "")}-{1,2}(${dashedName})(?![\p{L}\p{N}])`;
  const pattern = new RegExp(`${slashed}|${dashed}`, "gu");
  const needle = plainestPart(name.replaceAll("_", "."));
  const find = (text: string, spans: Span[]) => {
    for (const { 0: path, index } of text.includes(needle) ? text.matchAll(pattern) : []) {
      spans.push({ start: index + path.length - name.length, end: index + path.length, kind: "home" });
    }
  };
  return [{ mayMatch: (text) => text.includes(needle), find }];
}
