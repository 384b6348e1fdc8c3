// A metric does not say whether more of it is better, so only its name can.

const SUCCESS = /correct|accura|success|solved|pass|exact|match/i;
const NO_SCORE =
  /error|fail|incorrect|mismatch|bypass|unsolved|invalid|penalt|truncat|hack|cheat|(?<![a-z])(?:num|count|calls|turns|tokens|len|length|time|cost)(?![a-z])/i;

/** False for a count, a size or a fault. */
export const mayBeScore = (name: string) => !NO_SCORE.test(name);

export const measuresSuccess = (name: string) => mayBeScore(name) && SUCCESS.test(name);
