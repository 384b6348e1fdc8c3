export type { Clock } from "./clock.ts";
export { type Emulator, type EmulatorOptions, startEmulator } from "./emulator.ts";
export type { CannedReply, FaultKind, FaultOptions, Faults } from "./faults.ts";
export type { LoggedRequest } from "./server.ts";
export type {
  StoredEpisode,
  StoredEvaluation,
  StoredObject,
  StoredRow,
  StoredTrace,
  StoredTrainingRun,
  StoredUpload,
} from "./store.ts";
