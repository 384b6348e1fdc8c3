import { defineSink, type Sink } from "@episodekit/sink";
import { Bucket } from "./bucket.ts";
import { episodeObjects, metricsObject, runObject } from "./objects.ts";
import { endpointOf, optionsSchema, type S3SinkOptions } from "./options.ts";
import { profileEndpoint } from "./profile.ts";

/**
 * Stores whole episodes as gzipped JSON Lines and a row per trace as Parquet, in Hive partitions. Keys are
 * made from batch ids, so a resend from any machine changes nothing.
 */
export const s3Sink: Sink<S3SinkOptions> = defineSink<S3SinkOptions>({
  name: "s3",
  options: optionsSchema,
  destination: (options) => ({ endpoint: endpointOf(options), bucket: options.bucket, prefix: options.prefix }),
  async lookUpDestination(options) {
    const endpoint = endpointOf(options) ? undefined : await profileEndpoint();
    return endpoint ? { endpoint, bucket: options.bucket, prefix: options.prefix } : undefined;
  },
  ignoresRepeats: () => true,
  // A query pays for each object that it opens, so few large ones are best.
  batching: { maxBytes: 32 * 1024 * 1024, maxEpisodes: 10_000, lingerMs: 10_000 },
  async open({ run, options, state, save, signal }) {
    const endpoint = endpointOf(options) ?? (await profileEndpoint());
    // Claims this progress for AWS, so that a profile with an endpoint does not take it over.
    if (!endpoint && !state) await save({ version: 1 });
    const bucket = new Bucket({ ...options, endpoint });
    await bucket.put(runObject(run), signal).catch((error: unknown) => {
      bucket.close();
      throw error;
    });
    return {
      async write(batch, signal) {
        const objects = batch.type === "metrics" ? [metricsObject(batch, run)] : await episodeObjects(batch, run);
        for (const object of objects) await bucket.put(object, signal, { ifAbsent: batch.maybeDelivered });
      },
      async finish(end, signal) {
        await bucket.put(runObject(run, end), signal);
        return { url: bucket.url };
      },
      close: async () => bucket.close(),
    };
  },
});
