export { TROUBLES } from "./plan.ts";
export { simulateRun } from "./run.ts";
