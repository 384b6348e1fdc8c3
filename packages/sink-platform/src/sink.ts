import { defineSink, type Json, type Sink, type Writer } from "@episodekit/sink";
import { type PlatformOptions, platformOptions } from "./config/options.ts";
import { DEFAULT_TRACES, type Settings } from "./config/settings.ts";
import { checkCanCreate } from "./runs/training.ts";
// Not left until `open`, which runs beside the caller's work: loading undici holds the event loop for 100 ms.
import { openWriter } from "./writer.ts";

/** Uploads episodes to the Prime Platform, each exactly once, as an evaluation or a training run. */
export const platformSink: Sink<unknown, Json, PlatformOptions> = defineSink<Settings, Json, PlatformOptions>({
  name: "platform",
  options: platformOptions,
  // A sample is about three times its episode, so a batch of this size is usually one request.
  batching: { maxBytes: 6 * 2 ** 20, maxEpisodes: 500, lingerMs: 2000 },

  secrets: ({ apiKey }) => [apiKey()],

  // Earlier releases keyed their state by the default Traces, whatever the Platform was.
  destination({ disabled, baseUrl, trainingUrl, tracesUrl = DEFAULT_TRACES, team, attach, route, everySteps }) {
    return disabled ? { disabled } : { baseUrl, trainingUrl, tracesUrl, team, attach, route, everySteps };
  },

  // Traces names an upload by its digest. The legacy tables append, and `auto` may fall back to them.
  ignoresRepeats: ({ route, disabled }) => disabled || route === "traces",

  checkKind(kind, settings) {
    if (kind === "train" && !settings.disabled && !settings.attach.train) checkCanCreate(settings);
  },

  async open(context) {
    if (context.options.disabled) {
      context.warn?.("PRIME_RUNS_MODE is disabled, so nothing is uploaded");
      return skipEverything;
    }
    return openWriter(context);
  },
});

const skipEverything: Writer = {
  write: async (batch) => ({ skipped: batch.type === "episodes" ? batch.episodes.map(({ id }) => id) : [] }),
};
