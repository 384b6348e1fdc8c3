import { classify, missingBump } from "./bump.mjs";

/** In a changeset, this says that an edited declaration still accepts every program that the old one did. */
export const COMPATIBLE = "<!-- compatible -->";

/** The lines of an API report that declare something, each under the name of the declaration that it is in. */
function declarations(report) {
  let owner = "";
  return report.split(/\r?\n/).flatMap((line) => {
    if (/^\s*(\/\/|#|>|```|import |[})\];]*$)/.test(line)) return [];
    if (/^\s/.test(line)) return [`${owner}: ${line.trim()}`];
    owner = line.match(/(?:class|interface|type|function|const) (\w+)/)?.[1] ?? owner;
    return [line];
  });
}

/** Compares two API reports. A line that is gone or edited counts as a break. */
export function apiChange(released, working) {
  const [before, after] = [released, working].map((report) => new Set(declarations(report)));
  const only = (these, those, sign) => [...these].filter((line) => !those.has(line)).map((line) => `${sign} ${line}`);
  return classify(only(before, after, "-"), only(after, before, "+"));
}

const exportedNames = (report) =>
  [...report.matchAll(/^export (?:abstract )?(?:class|interface|type|function|const|\{ (?:\w+ as)?) ?(\w+)/gm)].map(
    ([, name]) => name,
  );

const importedFrom = (report, pattern) =>
  [...report.matchAll(/^import (?:type )?\{ (?:\w+ as )?(\w+) \} from '(.+)'/gm)]
    .filter(([, , module]) => pattern.test(module))
    .map(([, name]) => name);

/** What stands between one entry point's API and a release. */
export function apiProblems({ name, report, released, working, changesets }) {
  const newer = importedFrom(working, /^@episodekit\/schema\/v\d+$/);
  const swapped = importedFrom(released, /^@episodekit\/schema$/).filter((type) => newer.includes(type));
  if (swapped.length > 0) {
    return [`${report} takes ${swapped.join(", ")} from a newer schema. What was released must keep to schema 1.`];
  }

  const kept = new Set(exportedNames(working));
  const removed = exportedNames(released).filter((exported) => !kept.has(exported));
  if (removed.length > 0) {
    const details = removed.map((exported) => `${exported} is no longer exported. Deprecate it instead`);
    return missingBump(name, report, { kind: "breaking", details }, changesets);
  }

  const change = apiChange(released, working);
  const vouched = changesets.some(
    ({ summary, releases }) => summary.includes(COMPATIBLE) && releases.some((release) => release.name === name),
  );
  if (change.kind !== "breaking") return missingBump(name, report, change, changesets);
  if (vouched) return missingBump(name, report, { ...change, kind: "additive" }, changesets);
  return missingBump(name, report, change, changesets).map(
    (problem) => `${problem}\nIf every existing program still compiles, give it a minor bump and write ${COMPATIBLE}.`,
  );
}
