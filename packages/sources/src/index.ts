export { builtinSources, loadSources, type SourceEntry } from "./builtin.ts";
