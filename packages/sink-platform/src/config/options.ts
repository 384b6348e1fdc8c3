import { reportingProblems } from "@episodekit/http";
import * as z from "zod";
import { resolveSettings } from "./settings.ts";

const text = z.string().min(1);

const given = z.strictObject({
  /** `auto` uses Traces, unless the account lacks it or the run is outside its time window. */
  route: z.enum(["auto", "traces", "legacy"]).default("auto"),
  apiKey: text.optional(),
  /** An empty one is the personal account. */
  team: z.string().optional(),
  baseUrl: text.optional(),
  tracesUrl: text.optional(),
  frontendUrl: text.optional(),
  /** A context of the `prime` command. */
  context: text.optional(),
  /** The id of a run that a launcher made. False ignores the launcher's variables. */
  attach: z.union([z.literal(false), text]).optional(),
  /** Uploads a training step's episodes only if the step is a multiple of this. The rest count as skipped. */
  everySteps: z.int().min(1).default(1),
  /** Uploads a note of its size in place of each `data:image/` URL. */
  dropImages: z.boolean().default(false),
  /** This run's share of the key's limit on metrics requests. */
  metricsPerMinute: z.int().min(1).default(60),
  /** How often a metric with no step is uploaded, once a run has logged many. 0 uploads every value. */
  steplessSeconds: z.number().min(0).optional(),
  description: text.optional(),
  tags: z.array(text).default([]),
});

/** What the Platform sink takes. Whatever is left out comes from Prime's own variables and files. */
export type PlatformOptions = z.input<typeof given>;

export type GivenOptions = z.output<typeof given>;

/** Reads the environment too, so that a missing key is found before any work starts. */
export const platformOptions = given.transform(reportingProblems(resolveSettings));
