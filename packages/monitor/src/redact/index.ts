export { findSecrets } from "./mask-config.ts";
export { createRedactor, type RedactOptions, type Redactor } from "./redactor.ts";
