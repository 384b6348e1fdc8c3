import { resolve } from "node:path";
import type { Batching, Sink } from "@episodekit/sink";
import { errorMessage, isRecord, parsePluginSpec } from "@episodekit/utils";
import { type OptionProblem, type Options, validateOptions, withPaths } from "./options.ts";
import { type BuiltinSinks, importSink } from "./resolve.ts";
import { checkedSink, exportedSink } from "./shape.ts";
import { defaultId } from "./sink-id.ts";

/** A sink, a `NAME[,key=value...]`, or either of them with settings. */
export type SinkEntry =
  | Sink
  | string
  | {
      readonly sink: Sink | string;
      readonly options?: Readonly<Record<string, unknown>>;
      /** The key of this sink's state. With one, its options can change without starting it over. */
      readonly id?: string;
      /** Overrides the sink's own limits. */
      readonly batching?: Batching;
    };

export interface LoadedSink {
  readonly sink: Sink;
  /** What the sink's schema made of the options. */
  readonly options: unknown;
  /** The key of its state: unique in the list, the same on every run, and safe in a path. */
  readonly id: string;
  /** The key that it would have without `lookUpDestination`. */
  readonly formerId?: string;
  /** The key that releases 1.0 and 1.1 gave it, if they counted an option that its `secrets` names. */
  readonly idWithSecrets?: string;
  /** The sink's `projectKey`, unless the user gave it an id. */
  readonly projectKey?: string;
  /** The ids under which a spool knows this sink with another `projectKey`. */
  readonly otherKeyIds?: readonly string[];
  readonly batching: Batching;
}

export interface LoadOptions {
  /** The user's project, where packages and relative paths are looked up. By default, the working folder. */
  readonly cwd?: string;
  readonly builtins?: BuiltinSinks;
}

/** Every problem of a list of sinks. A path reads `sinks[1].options.url`. */
export class SinkConfigError extends Error {
  override readonly name = "SinkConfigError";
  readonly code = "ERR_SINK_CONFIG";
  readonly problems: readonly { readonly path: string; readonly sink?: string; readonly message: string }[];

  constructor(problems: SinkConfigError["problems"]) {
    const lines = problems.map(({ path, sink, message }) => `${path}${sink ? ` (${sink})` : ""}: ${message}`);
    super(lines.map((line) => line.replaceAll("\n", "\n  ")).join("\n"));
    this.problems = problems;
  }
}

/** Imports and checks each sink, and validates its options. Rejects with a `SinkConfigError`. Opens nothing. */
export async function loadSinks(entries: readonly SinkEntry[], options: LoadOptions = {}): Promise<LoadedSink[]> {
  const loaded: LoadedSink[] = [];
  const problems: SinkConfigError["problems"][number][] = [];
  for (const [index, entry] of entries.entries()) {
    const outcome = await loadSink(entry, options);
    const found = [...outcome.problems];
    if (outcome.loaded) {
      const { id } = outcome.loaded;
      if (loaded.some((other) => other.id.toLowerCase() === id.toLowerCase())) {
        found.push({ path: "", message: "this sink is listed twice. Remove one, or give each its own id" });
      }
      loaded.push(outcome.loaded);
    }
    for (const { path, message } of found) {
      problems.push({ path: `sinks[${index}]${path && `.${path}`}`, sink: outcome.name, message });
    }
  }
  if (problems.length > 0) throw new SinkConfigError(problems);
  return loaded;
}

interface Outcome {
  readonly name: string | undefined;
  readonly loaded?: LoadedSink;
  readonly problems: readonly OptionProblem[];
}

async function loadSink(entry: SinkEntry, { cwd = ".", builtins = {} }: LoadOptions): Promise<Outcome> {
  const settings = isRecord(entry) && "sink" in entry && !("open" in entry) ? entry : { sink: entry };
  const { sink: source, ...rest } = settings as Extract<SinkEntry, { sink: unknown }>;
  let name: string | undefined;
  try {
    const spec =
      typeof source === "string"
        ? parsePluginSpec(source, "a sink starts with its name, as in file,dir=out")
        : undefined;
    name = spec?.name;
    const sink = spec ? exportedSink(await importSink(spec.name, resolve(cwd), builtins)) : checkedSink(source);
    name ??= sink.name;
    return { name, ...(await configure(sink, rest, spec?.options ?? {})) };
  } catch (error) {
    return { name, problems: [{ path: "", message: errorMessage(error) }] };
  }
}

async function configure(
  sink: Sink,
  { options = {}, id, batching, ...unknown }: { options?: Options; id?: string; batching?: Batching },
  { id: specId, batch: specBatch, ...texts }: Readonly<Record<string, string>>,
): Promise<Omit<Outcome, "name">> {
  if (!isRecord(options)) return { problems: [{ path: "options", message: "expected an object" }] };
  const { id: optionId, batch: optionBatch, ...given } = options;
  const batch = specBatch ?? optionBatch;
  const limits = { ...sink.batching, ...batching, ...(batch !== undefined && { maxEpisodes: Number(batch) }) };
  const validated = await validateOptions(sink.options, given, texts);
  const destination = validated.problems.length === 0 ? sink.destination?.(validated.value) : undefined;
  const named = specId ?? id ?? optionId;
  const identity = destination ?? withPaths(given, texts);
  const secrets = validated.problems.length === 0 && !destination ? sink.secrets?.(validated.value) : undefined;
  const plainId = defaultId(sink.name, identity, secrets);
  const idWithSecrets = named || !secrets?.length ? undefined : defaultId(sink.name, identity);
  const found = validated.problems.length === 0 && !named ? await sink.lookUpDestination?.(validated.value) : undefined;
  const key = named ?? (found ? defaultId(sink.name, found) : plainId);

  const problems = [
    ...Object.keys(unknown).map((path) => ({ path, message: "unknown setting. The sink's own go under options" })),
    ...Object.entries(limits).flatMap(([limit, value]) => checkLimit(limit, value, batch !== undefined)),
    ...validated.problems.map(({ path, message }) => ({ path: `options${path && `.${path}`}`, message })),
  ];
  if (typeof key !== "string" || !/^[\w-][\w.-]{0,63}$/.test(key)) {
    problems.push({ path: "id", message: "expected up to 64 letters, digits, dots, dashes and underscores" });
  }
  if (problems.length > 0) return { problems };
  return {
    problems,
    loaded: {
      sink,
      options: validated.value,
      ...(!named && sink.projectKey && { projectKey: sink.projectKey(validated.value) }),
      id: String(key),
      ...(found && { formerId: plainId }),
      ...(idWithSecrets && { idWithSecrets }),
      batching: limits,
    },
  };
}

const LEAST: Readonly<Record<string, number>> = { maxBytes: 1, maxEpisodes: 1, lingerMs: 0 };

function checkLimit(limit: string, value: unknown, fromBatch: boolean): OptionProblem[] {
  const path = limit === "maxEpisodes" && fromBatch ? "batch" : `batching.${limit}`;
  const least = LEAST[limit];
  if (least === undefined) return [{ path, message: `unknown limit. Use ${Object.keys(LEAST).join(", ")}` }];
  const valid = value === undefined || (typeof value === "number" && Math.floor(value) === value && value >= least);
  return valid ? [] : [{ path, message: `expected a whole number, ${least} or more` }];
}
