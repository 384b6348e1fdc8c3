export const UNRELEASED = "0.0.0";
const SCHEMA = "@episodekit/schema";

/** Changesets gives a patch to whatever depends on a bumped package, which would pass a break on as a patch. */
export function majorBumpProblems(manifests, changesets) {
  const bumps = changesets.flatMap(({ releases }) => releases);
  const majors = [...new Set(bumps.filter(({ type }) => type === "major").map(({ name }) => name))];
  // A new package takes a major bump to reach 1.0.0, which breaks nobody.
  const isNew = (major) => manifests.some(({ name, version }) => name === major && version === UNRELEASED);
  if (majors.includes(SCHEMA)) {
    return [`${SCHEMA} never gets a major bump. Keep what the docs show, and put a new schema beside the root.`];
  }
  return manifests
    .filter(({ name }) => !majors.includes(name) && !isNew(name))
    .flatMap(({ name, dependencies = {} }) =>
      majors
        .filter((major) => major in dependencies && !isNew(major))
        .map((major) => `${name} depends on ${major}, which has a major bump, so it needs one too.`),
    );
}

/** An internal entry point may change in any release, so a package that imports one needs the exact version. */
export function pinProblems({ name, dependencies = {} }, internalImports) {
  return internalImports
    .filter((imported) => imported !== name && dependencies[imported] !== "workspace:*")
    .map(
      (imported) => `${name} imports the internals of ${imported}, so it must depend on ${imported} as "workspace:*".`,
    );
}
