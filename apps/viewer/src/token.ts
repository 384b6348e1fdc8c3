import { randomBytes } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { timingSafeEqual } from "hono/utils/buffer";

export const newToken = () => randomBytes(24).toString("hex");

/** Lets in only a request with the token in its address, or with the cookie that such a request was given. */
export function requireToken(token: string): MiddlewareHandler {
  return async (context, next) => {
    // A browser shares its cookies among a host's ports, and each viewer has a token of its own.
    const name = `episodekit-${new URL(context.req.url).port}`;
    if (await timingSafeEqual(token, context.req.query("token") ?? "")) {
      setCookie(context, name, token, { httpOnly: true, sameSite: "Strict" });
    } else if (!(await timingSafeEqual(token, getCookie(context, name) ?? ""))) {
      return context.text("Open the whole address that `episodekit view` printed, with its token.", 401);
    }
    return next();
  };
}
