import type { ConnectionOptions } from "node:tls";
import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { connectionOptions, type Tls } from "./certificates.ts";
import type { Proxies } from "./proxies.ts";

/** Sends each request through the proxy of its scheme, and leaves time-outs to the request's signal. */
export class ProxyDispatcher extends Agent {
  constructor({ http, https, noProxy = "" }: Proxies, tls: Tls) {
    let ofServers: ConnectionOptions | undefined;
    super({
      // There is an agent for each origin, because a shared EnvHttpProxyAgent would send HTTPS through HTTP_PROXY too.
      factory(origin) {
        const secure = new URL(origin).protocol === "https:";
        const proxy = (secure ? https : http) ?? "";
        if (secure) ofServers ??= connectionOptions(tls);
        return new EnvHttpProxyAgent({
          httpProxy: proxy,
          httpsProxy: proxy,
          noProxy,
          connect: ofServers,
          requestTls: ofServers,
          proxyTls: proxy.startsWith("https:") ? connectionOptions({}) : undefined,
          // Plain HTTP is forwarded, not tunnelled: many proxies allow CONNECT to port 443 only.
          proxyTunnel: false,
        });
      },
    });
  }

  /** undici's 300 s defaults would cap the caller's time-out. A forwarding proxy takes them only from the request. */
  override dispatch(options: Agent.DispatchOptions, handler: Dispatcher.DispatchHandler): boolean {
    return super.dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler);
  }
}
