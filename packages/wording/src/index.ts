export { diagnosisWording } from "./diagnosis.ts";
export { rankWarnings } from "./leaderboard.ts";
export { wording } from "./wording.ts";
