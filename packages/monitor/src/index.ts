export type { RedactionKind, RedactionReport, RedactOptions } from "@episodekit/redact";
export type { Backoff } from "@episodekit/utils";
export { createMonitor } from "./create-monitor.ts";
export type { SetAside } from "./disk/set-aside.ts";
export type { LogReceipt } from "./intake/log-call.ts";
export {
  type BuiltinSinks,
  type CheckedSinks,
  type LoadedSink,
  type LoadOptions,
  loadSinks,
  SinkConfigError,
  type SinkEntry,
} from "./load/index.ts";
export type { FinishOptions, LogOptions, MetricsOptions, Monitor } from "./monitor.ts";
export type { MonitorOptions } from "./options.ts";
export type { Report, SinkReport, SinkStatus } from "./report.ts";
export type { DrainOptions } from "./session.ts";
export { findSpools, readStatus, type Status } from "./status.ts";
export type { Warning } from "./warning.ts";
