import {
  address,
  basicAuth,
  checkedHeaders,
  checkProxies,
  fileOf,
  type HttpOptions,
  reportingProblems,
  SettingProblem,
  variable,
} from "@episodekit/http";
import { type SpanSettings, spanOptions } from "@episodekit/samples/spans";
import type { SeriesOptions } from "@episodekit/sink";
import * as z from "zod";
import { savedLogin } from "./credentials.ts";

const given = z.strictObject({
  /** The tracking server's address. The default is `MLFLOW_TRACKING_URI`. */
  url: z.string().optional(),
  /** The experiment, which is created if it is missing. The default is `MLFLOW_EXPERIMENT_NAME`, `MLFLOW_EXPERIMENT_ID` or `episodekit`. */
  experiment: z.string().min(1).optional(),
  /** Headers for every request, each written as `headers.NAME=value`. */
  headers: z.record(z.string(), z.string()).default({}),
  /** Sends the episodes as traces, which needs MLflow 3 with a SQL store. If false, they count as skipped. */
  traces: z.boolean().default(true),
  /** How often a metric with no step is sent, once a run has logged many. The default is 300, and 0 sends every value. */
  steplessSeconds: z.number().min(0).optional(),
  ...spanOptions,
});

/** What the MLflow sink takes. Whatever is left out comes from MLflow's own `MLFLOW_*` variables. */
export type MlflowOptions = z.input<typeof given>;

export interface Settings extends SpanSettings, SeriesOptions, HttpOptions {
  readonly headers: Readonly<Record<string, string>>;
  /** Without a slash at its end. */
  readonly url: string;
  readonly experiment: { readonly name: string } | { readonly id: string };
  readonly traces: boolean;
  /** The run that a launcher made for this job. */
  readonly runId: string | undefined;
}

const EXAMPLE = "http://localhost:5000";

const value = (name: string) => variable(name)?.value;

function resolve(options: z.output<typeof given>): Settings {
  checkProxies();
  const source = options.url === undefined ? variable("MLFLOW_TRACKING_URI") : { name: "url", value: options.url };
  if (!source) throw new SettingProblem(`name the server, as in mlflow,url=${EXAMPLE}, or set MLFLOW_TRACKING_URI`);
  const { url, authorization = login() } = address(source, `${EXAMPLE}, where \`mlflow server\` listens`);
  const name = options.experiment ?? value("MLFLOW_EXPERIMENT_NAME");
  const id = name === undefined ? value("MLFLOW_EXPERIMENT_ID") : undefined;
  // MLflow's client certificate is one file, with the key in it.
  const client = fileOf(variable("MLFLOW_TRACKING_CLIENT_CERT_PATH"));
  return {
    ...options,
    url: url.origin + url.pathname.replace(/\/+$/, ""),
    runId: value("MLFLOW_RUN_ID"),
    experiment: id ? { id } : { name: name ?? "episodekit" },
    headers: checkedHeaders({ authorization, "x-mlflow-workspace": value("MLFLOW_WORKSPACE") }, options.headers),
    tls: {
      ca: fileOf(variable("MLFLOW_TRACKING_SERVER_CERT_PATH")),
      cert: client,
      key: client,
      ...(/^(true|1)$/i.test(value("MLFLOW_TRACKING_INSECURE_TLS") ?? "") && { rejectUnauthorized: false }),
    },
  };
}

/** As in MLflow's client, a variable wins over the file, and a password over a token. */
function login(): string | undefined {
  const saved = savedLogin();
  const [user, password] = ["MLFLOW_TRACKING_USERNAME", "MLFLOW_TRACKING_PASSWORD"].map(
    (name) => value(name) ?? saved.get(name),
  );
  const token = value("MLFLOW_TRACKING_TOKEN");
  return user && password ? basicAuth(user, password) : token && `Bearer ${token}`;
}

export const mlflowOptions = given.transform(reportingProblems(resolve));
