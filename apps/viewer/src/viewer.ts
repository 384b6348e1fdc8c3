import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { RulesOptions } from "@episodekit/aggregates";
import { type DecodeOptions, findRuns } from "@episodekit/reader";
import { getRequestListener } from "@hono/node-server";
import { createApp } from "./app.ts";
import { Library } from "./library.ts";

export interface ViewerOptions extends RulesOptions, Pick<DecodeOptions, "parquet"> {
  /** The default, 0, takes any free port. */
  readonly port?: number | undefined;
}

export interface Viewer {
  /** Such as `http://127.0.0.1:7878/`. */
  readonly url: string;
  /** Stops serving, and stops following the runs. */
  close(): Promise<void>;
}

/** Serves the runs at these paths on 127.0.0.1. Rejects if a path holds no run, or the port cannot be had. */
export async function startViewer(paths: readonly string[], options: ViewerOptions = {}): Promise<Viewer> {
  const { port = 0, rules, parquet } = options;
  const library = new Library(await findRuns(paths, { parquet }), { rules, parquet });
  const app = await createApp(library);
  // The caller's own `Request` and `Response` are left alone.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, "127.0.0.1"), "listening");

  // The page opens on the first run, so its reading starts while the browser does.
  const [first] = library.names;
  if (first) library.index(first.id);

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await Promise.all([closed, library.close()]);
    },
  };
}
