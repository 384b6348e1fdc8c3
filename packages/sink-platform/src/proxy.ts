/**
 * Proxies, chosen by the variables and rules of Python's httpx, so that a job and episodekit take the same route.
 *
 * @example
 * ```ts
 * await request(url, { dispatcher: proxyDispatcher(), signal: AbortSignal.timeout(600_000) });
 * ```
 * @module
 */
import { isIPv6 } from "node:net";
import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { type Proxies, readProxies } from "./config/proxies.ts";

/**
 * A dispatcher that obeys `HTTP_PROXY`, `HTTPS_PROXY`, `ALL_PROXY` and `NO_PROXY`. It has no time-out for a reply, so
 * give each request a signal. Throws, naming the variable, if one holds a proxy that cannot be used.
 */
export function proxyDispatcher(): Dispatcher {
  return new ProxyRouter(readProxies());
}

class ProxyRouter extends Agent {
  constructor({ http, https, noProxy }: Proxies) {
    const exempt = noProxy.includes("*") ? "*" : noProxy.map((host) => (isIPv6(host) ? `[${host}]` : host)).join();
    super({
      // One agent for each origin, because a shared EnvHttpProxyAgent would send HTTPS through HTTP_PROXY too.
      factory(origin) {
        const proxy = (new URL(origin).protocol === "https:" ? https : http) ?? "";
        // Plain HTTP is forwarded, not tunnelled: many proxies allow CONNECT to port 443 only.
        return new EnvHttpProxyAgent({ httpProxy: proxy, httpsProxy: proxy, noProxy: exempt, proxyTunnel: false });
      },
    });
  }

  /** undici's 300 s defaults would cap the caller's time-out. A forwarding proxy takes them only from the request. */
  override dispatch(options: Agent.DispatchOptions, handler: Dispatcher.DispatchHandler): boolean {
    return super.dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);
  }
}
