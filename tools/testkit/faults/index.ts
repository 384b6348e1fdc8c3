// The runs and the faults that both our fault suite and the official SDK are put through.
export { ROUTES, SCENARIOS, SEED, SIZE, startWeather } from "./weather.ts";
export { LONG, NOW, writeRun } from "./workload.ts";
