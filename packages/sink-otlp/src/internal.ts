// What the MLflow sink shares with this one, since MLflow takes its traces over OTLP. Users have no need of it.

export { SpanExporter } from "./exporter.ts";
export { type Connection, checkedHeaders, HttpClient, HttpError } from "./http.ts";
export { type ProjectionSettings, projectionOptions, projector } from "./projection.ts";
export { address, basicAuth, fileOf, SettingProblem, secretsOfHeaders, settings, variable } from "./settings.ts";
export { readState } from "./state.ts";
