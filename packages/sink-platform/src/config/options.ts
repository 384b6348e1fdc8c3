import { reportingProblems } from "@episodekit/http";
import * as z from "zod";
import { resolveSettings } from "./settings.ts";

const text = z.string().min(1);

const given = z.strictObject({
  /** The Platform's API that takes the episodes. `auto` uses Traces, unless the account lacks it or the run is outside its time window. */
  route: z.enum(["auto", "traces", "legacy"]).default("auto"),
  /** Your key, which is required. The default is `PRIME_API_KEY`. */
  apiKey: text.optional(),
  /** The team's id, which a new training run needs. The default is `PRIME_TEAM_ID`. An empty one is your personal account. */
  team: z.string().optional(),
  /** The API's address. The default is `PRIME_API_BASE`, `PRIME_API_BASE_URL`, `PRIME_BASE_URL` or `https://api.primeintellect.ai`. */
  baseUrl: text.optional(),
  /** The address of Traces. The default is `PRIME_TRACES_URL`, or the production one while `baseUrl` is production. */
  tracesUrl: text.optional(),
  /** The start of the link that is printed. The default is `PRIME_FRONTEND_URL` or `https://app.primeintellect.ai`. */
  frontendUrl: text.optional(),
  /** A context of the `prime` command. The default is `PRIME_CONTEXT`. */
  context: text.optional(),
  /** The id of a run that a launcher made. False ignores the launcher's variables. */
  attach: z.union([z.literal(false), text]).optional(),
  /** Uploads a training step's episodes only if the step is a multiple of this. The rest count as skipped. */
  everySteps: z.int().min(1).default(1),
  /** Uploads a note of its size in place of each `data:image/` URL. */
  dropImages: z.boolean().default(false),
  /** The most requests with metrics in a minute. Lower it if runs share a key. Rows of one step are merged, so none is lost. */
  metricsPerMinute: z.int().min(1).default(60),
  /** How often a metric with no step is sent, once a run has logged many. The default is 300, and 0 sends every value. */
  steplessSeconds: z.number().min(0).optional(),
  /** The description of an evaluation. */
  description: text.optional(),
  /** The tags of an evaluation, as in `tags=["a",,"b"]`. */
  tags: z.array(text).default([]),
});

/** What the Platform sink takes. Whatever is left out comes from Prime's own variables and files. */
export type PlatformOptions = z.input<typeof given>;

export type GivenOptions = z.output<typeof given>;

/** Reads the environment too, so that a missing key is found before any work starts. */
export const platformOptions = given.transform(reportingProblems(resolveSettings));
