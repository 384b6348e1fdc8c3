import { type Fields, fields, finite, items, text } from "@episodekit/recorder/messages";
import { isRecord } from "@episodekit/utils";

const GRADES = new Map(Object.entries({ C: 1, P: 0.5, I: 0, N: 0 }));
const WORDS = new Map(Object.entries({ yes: 1, true: 1, no: 0, false: 0 }));

/** A score's number, as Inspect's `value_to_float` has it. Null where that would warn, and for NaN. */
function toNumber(value: unknown): number | null {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  if (typeof value !== "string" || value.trim() === "") return null;
  return GRADES.get(value) ?? WORDS.get(value.toLowerCase()) ?? finite(Number(value)) ?? null;
}

/** The scorer whose figure a log leads with, the score's key if its values are maps, and that figure if it is a mean. */
export function headlineOf(header: Fields): { scorer?: string; key?: string; mean?: number } {
  const results = fields(header.results);
  const named = fields(results.headline ?? fields(header.eval).headline_metric);
  // The first releases had one scorer, and its metrics beside it.
  const all = results.scorer ? [{ metrics: results.metrics, ...fields(results.scorer) }] : items(results.scores);
  const score: Fields =
    all.find(({ scorer, name }) => (named.scorer ?? scorer) === scorer && (named.score ?? name) === name) ?? {};
  const metrics = fields(score.metrics);
  return {
    scorer: text(score.scorer ?? score.name ?? named.scorer ?? items(fields(header.eval).scorers)[0]?.name),
    key: text(score.name ?? named.score),
    mean: finite(fields(metrics.accuracy ?? metrics.mean).value),
  };
}

/**
 * One score is the reward, since Inspect never adds scores up, and the others are metrics. A score whose value is a map
 * gives `SCORER.KEY` for each member.
 */
export function scoresOf(sample: Fields, { scorer, key }: ReturnType<typeof headlineOf>, chosen: string | undefined) {
  const written = sample.score ? { [scorer ?? "score"]: sample.score } : fields(sample.scores);
  const values = new Map<string, unknown>();
  for (const [name, score] of Object.entries(written)) {
    const { value } = fields(score);
    if (!isRecord(value)) values.set(name, value);
    else for (const [member, inner] of Object.entries(value)) values.set(`${name}.${member}`, inner);
  }
  const names = [...values.keys()];
  const ofScorer = names.filter((name) => scorer === undefined || name === scorer || name.startsWith(`${scorer}.`));
  const reward = chosen ?? ofScorer.find((name) => name === `${scorer}.${key}`) ?? ofScorer[0];
  const score = toNumber(values.get(reward ?? ""));
  return {
    written,
    /** Inspect leaves a sample out of its metrics if its score is missing or NaN. */
    isUnscored: (reward ?? scorer) !== undefined && values.get(reward ?? "") == null,
    rewards: reward !== undefined && values.has(reward) ? { [reward]: score === null ? null : { score } } : {},
    metrics: Object.fromEntries(
      names.filter((name) => name !== reward).map((name) => [name, toNumber(values.get(name))]),
    ),
  };
}
