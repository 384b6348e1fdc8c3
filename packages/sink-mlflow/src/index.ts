export { mlflowSink, mlflowSink as default } from "./mlflow-sink.ts";
export type { MlflowOptions } from "./options.ts";
