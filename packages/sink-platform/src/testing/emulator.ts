import { type Clock, createClock } from "./clock.ts";
import { dashboardRoutes } from "./dashboard.ts";
import { addEvaluation, environmentId, evaluationRoutes } from "./evaluations.ts";
import { FaultInjector, type FaultOptions, type Faults } from "./faults.ts";
import { errorReply, guarded } from "./http.ts";
import { type Host, type LoggedRequest, serve } from "./server.ts";
import { storageRoutes } from "./storage.ts";
import { episodeIds, type Store, type StoredEvaluation, type StoredTrainingRun, type StoredUpload } from "./store.ts";
import { tracesRoutes } from "./traces.ts";
import { addTrainingRun, monitoringRoutes, trainingRoutes } from "./training.ts";

export interface EmulatorOptions {
  /** The one key that is accepted. */
  readonly apiKey?: string;
  /** The team in `env`. An empty one is the personal account, which cannot create training runs. */
  readonly teamId?: string;
  /** Where the clock starts. Set it near a fixture's timestamps, and the fixture never grows too old for Traces. */
  readonly now?: Date | number;
  readonly faults?: FaultOptions;
  /** False makes Traces answer 403 `service_not_enabled`. */
  readonly tracesEnabled?: boolean;
  /** False checks everything as usual, and keeps only ids and counts: for benchmarks and large tests. */
  readonly keepBodies?: boolean;
  /** 60, as on the service. */
  readonly metricsPerMinute?: number;
  /** The `owner/name` slugs that the hub knows. */
  readonly published?: readonly string[];
  /** Called when a request has had its effect. The answer waits for it. */
  onRequest?(request: LoggedRequest): unknown;
}

export interface Emulator extends AsyncDisposable {
  /** The Platform's address. Traces and storage each have their own. */
  readonly url: string;
  /** The variables that point a client here, ours or Prime's. */
  readonly env: Readonly<Record<string, string>>;
  /** The same, as options for the Platform sink. */
  readonly sinkOptions: Readonly<Record<"apiKey" | "team" | "baseUrl" | "tracesUrl" | "frontendUrl", string>>;
  readonly clock: Clock;
  readonly faults: Faults;
  readonly evaluations: readonly StoredEvaluation[];
  readonly trainingRuns: readonly StoredTrainingRun[];
  /** What Traces has committed. */
  readonly uploads: readonly StoredUpload[];
  readonly requests: readonly LoggedRequest[];
  /** The id of every stored episode, on any route, once for each stored copy. */
  episodeIds(runId?: string): string[];
  /** Makes a run as a launcher would, and returns the id to attach to. A hosted one is under `/api/internal`. */
  launch(kind: "eval" | "train" | "hosted-train"): string;
  close(): Promise<void>;
}

/** Starts the Platform, Traces and presigned storage on three loopback ports. Everything is kept in memory. */
export async function startEmulator(options: EmulatorOptions = {}): Promise<Emulator> {
  const { apiKey = "emulator-api-key", teamId = "emulator-team", keepBodies = true } = options;
  const store: Store = {
    apiKey,
    keepBodies,
    clock: createClock(options.now),
    metricsPerMinute: options.metricsPerMinute ?? 60,
    tracesEnabled: options.tracesEnabled ?? true,
    origins: { platform: "", storage: "" },
    environments: new Map(),
    evaluations: [],
    trainingRuns: [],
    uploads: [],
  };
  for (const slug of options.published ?? []) environmentId(store, slug);

  const faults = new FaultInjector(options.faults);
  const requests: LoggedRequest[] = [];
  function log(request: LoggedRequest) {
    requests.push(keepBodies ? request : { ...request, body: undefined });
    return options.onRequest?.(request);
  }
  const [platform, traces, storage] = await Promise.all([
    serve({ name: "platform", roots: platformRoots(store), faults, log }),
    serve({ name: "traces", roots: { "/api/v1": tracesRoutes(store) }, faults, log }),
    serve({ name: "storage", roots: { "": storageRoutes(store) }, faults, log }),
  ]);
  Object.assign(store.origins, { platform: platform.url, storage: storage.url });
  const close = async () => void (await Promise.all([platform.close(), traces.close(), storage.close()]));

  return {
    url: platform.url,
    env: {
      PRIME_API_KEY: apiKey,
      PRIME_TEAM_ID: teamId,
      // Both names, so that neither can be left pointing somewhere else.
      PRIME_API_BASE_URL: platform.url,
      PRIME_BASE_URL: platform.url,
      PRIME_TRACES_URL: traces.url,
      PRIME_FRONTEND_URL: platform.url,
    },
    sinkOptions: { apiKey, team: teamId, baseUrl: platform.url, tracesUrl: traces.url, frontendUrl: platform.url },
    clock: store.clock,
    faults,
    evaluations: store.evaluations,
    trainingRuns: store.trainingRuns,
    uploads: store.uploads,
    requests,
    episodeIds: (runId) => episodeIds(store, runId),
    launch(kind) {
      const fields = { name: "launched" };
      return (kind === "eval" ? addEvaluation(store, fields) : addTrainingRun(store, fields, kind !== "train")).id;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}

function platformRoots(store: Store): Host["roots"] {
  const requireHeader = (actual: unknown, expected: string) => {
    if (actual !== expected) throw errorReply(401, "Invalid API key");
  };
  const external = { ...evaluationRoutes(store), ...trainingRoutes(store), ...monitoringRoutes(store, false) };
  const hosted = monitoringRoutes(store, true);
  return {
    "/api/v1": guarded(external, ({ headers }) => requireHeader(headers.authorization, `Bearer ${store.apiKey}`)),
    "/api/internal": guarded(hosted, ({ headers }) => requireHeader(headers["x-api-key"], store.apiKey)),
    "": dashboardRoutes(store),
  };
}
