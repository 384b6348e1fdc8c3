export { type Call, HttpClient, type HttpOptions, type Reply } from "./client.ts";
export { asKind, HttpError, hasStatus } from "./errors.ts";
export { basicAuth, checkedHeaders, credentialsOf, isCredential, secretsOfHeaders } from "./headers.ts";
export { checkProxies } from "./proxies.ts";
export { SettingProblem } from "./setting-problem.ts";
export { address, fileOf, reportingProblems, type Setting, variable } from "./settings.ts";
