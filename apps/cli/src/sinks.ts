import type { Sink } from "@episodekit/sink";

export interface BuiltinOptions {
  /** Keeps stdout for data: the console sink writes to stderr. */
  readonly json?: boolean;
  /** Several runs go to the same sinks: the file sink gives each its own folder. */
  readonly severalRuns?: boolean;
}

/** The sinks that the command knows by name, for `loadSinks`. Each is imported only when it is used. */
export function builtinSinks({ json = false, severalRuns = false }: BuiltinOptions = {}) {
  return {
    async console() {
      const { consoleSink } = await import("@episodekit/sink-console");
      return json ? forcing(consoleSink, { stream: "stderr" }) : consoleSink;
    },
    async file() {
      const { fileSink } = await import("@episodekit/sink-file");
      return severalRuns ? forcing(fileSink, { subfolder: true }) : fileSink;
    },
    mlflow: () => import("@episodekit/sink-mlflow"),
    otlp: () => import("@episodekit/sink-otlp"),
    platform: () => import("@episodekit/sink-platform"),
    // An optional peer. Where it is absent, the loader tries the user's project, then gives the install line.
    s3() {
      // The SDK is pinned to a release that supports Node 20, so its warning about later ones is only noise.
      process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
      return import("@episodekit/sink-s3");
    },
    wandb: async () => (await import("./programs/wandb.ts")).wandbSink(),
    "*": async (file: string) => (await import("./programs/index.ts")).programSink(file),
  };
}

/** Sets options after they are read, so that the sink keeps its id, and with it its state. */
function forcing<Options>(sink: Sink<Options>, forced: Partial<Options>): Sink<Options> {
  return { ...sink, open: (context) => sink.open({ ...context, options: { ...context.options, ...forced } }) };
}
