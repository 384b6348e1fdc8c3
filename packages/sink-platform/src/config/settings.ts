import { checkProxies, variable as findVariable, SettingProblem } from "@episodekit/http";
import type { GivenOptions } from "./options.ts";
import { readPrimeFiles } from "./prime-files.ts";

const DEFAULT_API = "https://api.primeintellect.ai";
/** Where Traces is for production's Platform, and for no other. */
export const DEFAULT_TRACES = `${DEFAULT_API}/api/v1`;
const DEFAULT_FRONTEND = "https://app.primeintellect.ai";
export const NAME_TRACES = "no address of Traces is known for this Platform. Set PRIME_TRACES_URL, or tracesUrl";
const ON = ["1", "true", "yes", "on"];
const OFF = ["0", "false", "no", "off"];

const variable = (...names: string[]) => findVariable(...names)?.value;

/** The options, completed from the environment. */
export interface Settings extends Omit<GivenOptions, "tracesUrl" | "apiKey" | "attach" | "context"> {
  readonly disabled: boolean;
  /** A function, so that printing or serializing the settings cannot show it. */
  apiKey(): string;
  /** API roots, which end in `/api/v1` or, for a hosted run, `/api/internal`. */
  readonly baseUrl: string;
  /** `baseUrl`, unless `PRIME_API_BASE` overrides it. */
  readonly trainingUrl: string;
  /** Undefined if the user has named another Platform than production, and no Traces for it. */
  readonly tracesUrl: string | undefined;
  readonly frontendUrl: string;
  readonly tracesOptOut: boolean;
  /** The launcher's run, for each kind of ours. */
  readonly attach: { readonly eval: string | null; readonly train: string | null };
  /** The variable that gave each id of `attach`, unless the option did. */
  readonly attachedBy: { readonly eval?: string; readonly train?: string };
}

/** Lays the options over the variables, and those over the `prime` command's files. Throws a `SettingProblem`. */
export function resolveSettings({ context, ...options }: GivenOptions): Settings {
  const files = readPrimeFiles(context ?? variable("PRIME_CONTEXT"));
  const file = (key: string) => (typeof files[key] === "string" && files[key]) || undefined;
  const disabled = isDisabled();
  const apiKey = disabled ? "" : checkedKey(options.apiKey ?? variable("PRIME_API_KEY") ?? file("api_key"));

  const base = options.baseUrl ?? variable("PRIME_API_BASE_URL", "PRIME_BASE_URL") ?? file("base_url") ?? DEFAULT_API;
  const traces = options.tracesUrl ?? variable("PRIME_TRACES_URL") ?? file("traces_url");
  const frontend = options.frontendUrl ?? variable("PRIME_FRONTEND_URL") ?? file("frontend_url") ?? DEFAULT_FRONTEND;
  const launcher = (...names: string[]) => (options.attach === undefined ? findVariable(...names) : undefined);
  const [evaluation, training] = [launcher("EVALUATION_ID", "PRIME_RUNS_EVAL_ID"), launcher("RUN_ID")];
  if (!disabled) checkProxies();

  const baseUrl = apiRoot(base, "baseUrl");
  const trainingUrl = apiRoot(options.baseUrl ?? variable("PRIME_API_BASE") ?? base, "baseUrl");
  const isProduction = [baseUrl, trainingUrl].every((root) => new URL(root).origin === DEFAULT_API);
  const tracesUrl = traces ? apiRoot(traces, "tracesUrl") : isProduction ? DEFAULT_TRACES : undefined;
  if (!tracesUrl && options.route === "traces" && !disabled) throw new SettingProblem(NAME_TRACES, "route");

  return {
    ...options,
    disabled,
    apiKey: () => apiKey,
    // Unlike the others, this variable means something when it is empty: the personal account.
    team: (options.team ?? process.env.PRIME_TEAM_ID ?? file("team_id"))?.trim() || undefined,
    baseUrl,
    trainingUrl,
    tracesUrl,
    frontendUrl: address(frontend, "frontendUrl"),
    tracesOptOut: optsOut(files.traces_opt_out),
    attach: { eval: options.attach || evaluation?.value || null, train: options.attach || training?.value || null },
    attachedBy: { eval: evaluation?.name, train: training?.name },
  };
}

function isDisabled(): boolean {
  const mode = variable("PRIME_RUNS_MODE")?.toLowerCase() ?? "online";
  if (mode === "online" || mode === "disabled") return mode === "disabled";
  throw new SettingProblem("PRIME_RUNS_MODE must be online or disabled");
}

function checkedKey(key: string | undefined): string {
  if (!key) throw new SettingProblem("no API key. Set PRIME_API_KEY, or run: prime login", "apiKey");
  if (/^[!-~]+$/.test(key.trim())) return key.trim();
  throw new SettingProblem("the API key holds a space or a character that is not ASCII. Copy it again", "apiKey");
}

function optsOut(inFile: unknown): boolean {
  const value = variable("PRIME_TRACES_OPT_OUT")?.toLowerCase();
  if (value && ![...ON, ...OFF].includes(value)) throw new SettingProblem("PRIME_TRACES_OPT_OUT must be true or false");
  return ON.includes(value ?? String(inFile).trim().toLowerCase());
}

const VARIABLES = {
  baseUrl: "PRIME_API_BASE_URL, PRIME_BASE_URL, PRIME_API_BASE",
  tracesUrl: "PRIME_TRACES_URL",
  frontendUrl: "PRIME_FRONTEND_URL",
};

function address(text: string, option: keyof typeof VARIABLES): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search) {
    return (url.origin + url.pathname).replace(/\/+$/, "");
  }
  const places = `this option, ${VARIABLES[option]} and ~/.prime/config.json`;
  throw new SettingProblem(`expected an http or https address with no password or query. Check ${places}`, option);
}

function apiRoot(text: string, option: keyof typeof VARIABLES): string {
  const { origin, pathname } = new URL(address(text, option));
  const [, prefix, root = "/api/v1"] = /^(.*?)(?:(\/api\/(?:v1|internal))(?:\/rft)?)?\/?$/.exec(pathname) ?? [];
  return origin + prefix + root;
}
