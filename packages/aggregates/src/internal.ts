// What the command, the viewer and the console sink share to show figures to a person. Users have no need of it.
export { format } from "./present/format.ts";
export { wording } from "./present/wording.ts";
export { billedTokens } from "./usage.ts";
