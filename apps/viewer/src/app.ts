import { readdir, readFile } from "node:fs/promises";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { getMimeType } from "hono/utils/mime";
import type { Decode } from "./answers/tokens.ts";
import type { Library } from "./library.ts";
import { routes } from "./routes.ts";
import { requireToken } from "./token.ts";

/** The same folder from `src` and from `dist`. */
export const PAGE = new URL("../dist/page/", import.meta.url);

/** Any port, so that a forwarded one works. Another name would be a site that has pointed itself at this machine. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const SELF = ["'self'"];
const NONE = ["'none'"];

export async function createApp(library: Library, decode: Decode | undefined, token: string): Promise<Hono> {
  const app = new Hono();
  app.use(
    secureHeaders({
      strictTransportSecurity: false,
      contentSecurityPolicy: {
        defaultSrc: NONE,
        scriptSrc: SELF,
        styleSrc: SELF,
        connectSrc: SELF,
        imgSrc: [...SELF, "data:"],
        baseUri: NONE,
        formAction: NONE,
        frameAncestors: NONE,
      },
    }),
  );
  app.use(async (context, next) => {
    context.header("Cache-Control", "no-store");
    if (LOOPBACK_HOST.test(context.req.header("Host") ?? "")) return next();
    return context.text("This viewer answers only at 127.0.0.1 and localhost.", 403);
  });
  app.use(requireToken(token));
  app.onError((error, context) => context.text(error.message, error instanceof HTTPException ? error.status : 500));

  app.route("/api", routes(library, decode));
  // Each file is read now and gets a route of its own, so no request's path ever reaches the disk.
  for (const name of await readdir(PAGE)) {
    const bytes = new Uint8Array(await readFile(new URL(name, PAGE)));
    const headers = { "Content-Type": getMimeType(name) ?? "application/octet-stream" };
    app.get(name === "index.html" ? "/" : `/${name}`, (context) => context.body(bytes, 200, headers));
  }
  return app;
}
