export { diagnosisWording } from "./diagnosis.ts";
export { wording } from "./wording.ts";
