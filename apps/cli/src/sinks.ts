import type { Sink } from "@episodekit/sink";

/**
 * The sinks that the command knows by name, for `loadSinks`. Each is imported only when it is used. With
 * `json`, stdout is kept for data: the console sink writes to stderr, under the same state.
 */
export function builtinSinks({ json = false }: { readonly json?: boolean } = {}) {
  return {
    console: async () => {
      const module = await import("@episodekit/sink-console");
      return json ? onStderr(Reflect.get(module, "default")) : module;
    },
    file: () => import("@episodekit/sink-file"),
    platform: () => import("@episodekit/sink-platform"),
  };
}

function onStderr(sink: Sink<{ stream: string }>): Sink<{ stream: string }> {
  return { ...sink, open: (context) => sink.open({ ...context, options: { ...context.options, stream: "stderr" } }) };
}
