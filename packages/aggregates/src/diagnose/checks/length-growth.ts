import { format } from "../../present/format.ts";
import { mean } from "../observation.ts";
import { contrastsOf, shiftOf, shiftTest } from "../statistics/shifts.ts";
import { type Check, describeSize, examples } from "./check.ts";
import { describeContrast, NO_STEPS, pointsOf, shiftFigures, stepsOfChange } from "./shift-check.ts";

/** Replies lengthen somewhat in many runs that go well. */
const MIN_RATIO = 1.6;
const TOLERATED_RATIO = 1.3;
const MIN_GROWTH = 16;
const WANDER = 0.04;

export const lengthGrowth: Check = ({ episodes, alpha }) => {
  const finished = episodes.filter(({ failure }) => failure === null);
  const tokens = pointsOf(finished, (episode) => episode.outputTokens || undefined);
  const characters = pointsOf(finished, (episode) => episode.characters || undefined);
  const [unit, points] =
    2 * tokens.length >= characters.length ? ["output tokens", tokens] : ["characters", characters];
  const contrasts = contrastsOf(points);
  if (contrasts.length === 0) {
    const measured = finished.some((episode) => episode.outputTokens + episode.characters > 0);
    return measured ? NO_STEPS : { detail: "no episode finished with a reply" };
  }
  const detail = `${unit} of ${describeSize(points.length, "episode", points)}`;

  const [best] = contrasts
    .flatMap((contrast) => {
      const shift = shiftOf(points, contrast);
      const { early, late, change } = shift;
      if (!(late.mean >= MIN_RATIO * early.mean && change >= MIN_GROWTH)) return [];
      const test = shiftTest(shift, WANDER * early.mean);
      const p = test(change) * contrasts.length;
      const beyondTolerated = test(late.mean - TOLERATED_RATIO * early.mean) * contrasts.length <= 3 * alpha;
      return p <= alpha && beyondTolerated ? [{ contrast, shift, p }] : [];
    })
    .sort((a, b) => b.shift.change - a.shift.change);
  if (!best) return { detail, signs: [] };

  const { early, late } = best.shift;
  const reward = shiftOf(
    pointsOf(finished, ({ rewards }) => mean(rewards)),
    best.contrast,
  );
  const scored = !Number.isNaN(reward.change);
  const growth = `${describeContrast(best.shift)}, episodes were ${(late.mean / early.mean).toFixed(1)} times as long`;
  const lengths = `${format.short(late.mean)} ${unit} against ${format.short(early.mean)}`;
  const gain = scored
    ? ` while the reward went from ${format.number(reward.early.mean)} to ${format.number(reward.late.mean)}`
    : "";
  const sign = {
    message: `${growth} (${lengths})${gain}, which may mean that length itself is rewarded.`,
    steps: stepsOfChange(best.shift),
    subject: null,
    figures: [...shiftFigures(unit, best.shift), ...(scored ? shiftFigures("reward", reward) : [])],
    p_value: best.p,
    episodes: examples(late.points.toSorted((a, b) => b.value - a.value)),
  };
  return { detail, signs: [sign] };
};
