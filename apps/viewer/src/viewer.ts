import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { RulesOptions } from "@episodekit/aggregates";
import { type DatasetOptions, parquetRows, readLabels, UsageError } from "@episodekit/dataset";
import { type DecodeOptions, findRuns } from "@episodekit/reader";
import { loadSources } from "@episodekit/sources";
import { getRequestListener } from "@hono/node-server";
import { createApp } from "./app.ts";
import { Library } from "./library.ts";
import { newToken } from "./token.ts";
import { loadTokenizer } from "./tokenizer.ts";

export interface ViewerOptions
  extends RulesOptions,
    Pick<DecodeOptions, "parquet">,
    Pick<DatasetOptions, "threads" | "index" | "sources" | "labels"> {
  /** The default, 0, takes any free port. */
  readonly port?: number | undefined;
  /** The path of the model's tokenizer.json, or of its folder. Without it, tokens are shown as ids. */
  readonly tokenizer?: string | undefined;
}

export interface Viewer {
  /** Such as `http://127.0.0.1:7878/?token=...`. Only those who have the token get an answer. */
  readonly url: string;
  /** Stops serving, and stops following the runs. */
  close(): Promise<void>;
}

/**
 * Serves the runs at these paths on 127.0.0.1, and those that start there later. Rejects if a path holds no run, the
 * tokenizer or the labels cannot be read, or the port cannot be had.
 */
export async function startViewer(paths: readonly string[], options: ViewerOptions = {}): Promise<Viewer> {
  const { port = 0, rules, parquet = parquetRows, threads, index, tokenizer, labels } = options;
  const decode = tokenizer === undefined ? undefined : await loadTokenizer(tokenizer);
  await checkLabels(labels);
  const sources = await loadSources(options.sources);
  const library = new Library(paths, await findRuns(paths, { parquet, sources }), {
    rules,
    parquet,
    sources,
    threads,
    index,
    labels,
  });
  const token = newToken();
  const app = await createApp(library, decode, token);
  // The caller's own `Request` and `Response` are left alone.
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  // After a long computation, a timeout would close connections whose next request is already waiting.
  const server = createServer({ keepAliveTimeout: 0 }, listener);
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    await library.close();
    throw error;
  }

  // The page opens on the first run, so its reading starts while the browser does.
  const [first] = library.names;
  if (first) library.open(first.id);

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await Promise.all([closed, library.close()]);
    },
  };
}

async function checkLabels(labels: ViewerOptions["labels"]): Promise<void> {
  await readLabels(labels);
  const pipe = [labels ?? []].flat().find((path) => !statSync(path).isFile());
  if (pipe) throw new UsageError(`The viewer reads labels again when they change, so ${pipe} must be a file.`);
}
