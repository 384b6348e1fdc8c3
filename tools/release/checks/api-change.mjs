import { classify, missingBump } from "./bump.mjs";

/** In a changeset, this says that an edited declaration still accepts every program that the old one did. */
export const COMPATIBLE = "<!-- compatible -->";

const UPGRADE = "**To upgrade:**";

/** Every word that some Markdown pages show as code, in a block or within a sentence. */
export function namesShown(pages) {
  const code = pages.flatMap((page) => page.match(/```[\s\S]*?```|`[^`]+`/g) ?? []);
  return new Set(code.flatMap((text) => text.match(/[\w$]+/g) ?? []));
}

/** The lines of an API report that declare something. Each has its own name, and that of the export that it is in. */
function declarations(report) {
  let owner = "";
  return report.split(/\r?\n/).flatMap((line) => {
    if (/^\s*(\/\/|#|>|```|import |[})\];]*$)/.test(line)) return [];
    if (/^\s/.test(line)) return { owner, name: line.match(/([\w$]+)\??[:(<]/)?.[1], text: `${owner}: ${line.trim()}` };
    owner = line.match(/(?:class|interface|type|function|const|\{(?: \w+ as)?) (\w+)/)?.[1] ?? owner;
    return { owner, name: owner, text: line };
  });
}

/** The exports that the docs show, and the types that a user meets by using those. */
function promisedExports(lines, shown) {
  const promised = new Set(lines.map(({ owner }) => owner).filter((owner) => shown.has(owner)));
  for (const owner of promised) {
    const used = lines.filter((line) => line.owner === owner && (line.name === owner || shown.has(line.name)));
    for (const word of used.flatMap(({ text }) => text.match(/\b[A-Z]\w*/g) ?? [])) promised.add(word);
  }
  return promised;
}

/** Compares two API reports. A line that is gone or edited is a break if the released docs show its name. */
export function apiChange(released, working, shown) {
  const [before, after] = [released, working].map(declarations);
  const missing = (these, those) => these.filter(({ text }) => !those.some((line) => line.text === text));
  const promised = promisedExports(before, shown);
  const breaks = missing(before, after).filter(({ owner, name }) => promised.has(owner) && shown.has(name));
  return classify(
    breaks.map(({ text }) => `- ${text}`),
    missing(after, before).map(({ text }) => `+ ${text}`),
  );
}

const exportedNames = (report) => new Set(declarations(report).map(({ owner }) => owner));

const importedFrom = (report, pattern) =>
  [...report.matchAll(/^import (?:type )?\{ (?:\w+ as )?(\w+) \} from '(.+)'/gm)]
    .filter(([, , module]) => pattern.test(module))
    .map(([, name]) => name);

/** What stands between one entry point's API and a release. `shown` has the names in the released user docs. */
export function apiProblems({ name, report, released, working, shown, changesets }) {
  const newer = importedFrom(working, /^@episodekit\/schema\/v\d+$/);
  const swapped = importedFrom(released, /^@episodekit\/schema$/).filter((type) => newer.includes(type));
  if (swapped.length > 0) {
    return [`${report} takes ${swapped.join(", ")} from a newer schema. What was released must keep to schema 1.`];
  }

  const summaries = changesets
    .filter(({ releases }) => releases.some((release) => release.name === name))
    .map(({ summary }) => summary);
  const explained = namesShown(summaries.filter((summary) => summary.includes(UPGRADE)));
  const kept = exportedNames(working);
  const removed = [...exportedNames(released)].filter((exported) => shown.has(exported) && !kept.has(exported));
  const unexplained = removed.filter((exported) => !explained.has(exported));
  if (unexplained.length > 0) {
    const remedy = `Keep it, or name it in a changeset of ${name} that has a paragraph starting ${UPGRADE}`;
    return unexplained.map((exported) => `${exported} is in the user docs, and is no longer exported. ${remedy}`);
  }

  const change = apiChange(released, working, shown);
  if (change.kind !== "breaking" || removed.length > 0) return missingBump(name, report, change, changesets);
  if (summaries.some((summary) => summary.includes(COMPATIBLE))) {
    return missingBump(name, report, { ...change, kind: "additive" }, changesets);
  }
  return missingBump(name, report, change, changesets).map(
    (problem) =>
      `${problem}\nIf every documented program still compiles, give it a minor bump and write ${COMPATIBLE}.`,
  );
}
