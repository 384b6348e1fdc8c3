import { ConfigProblem } from "./problem.ts";
import { findVariable, variable } from "./variables.ts";

export interface Proxies {
  readonly http?: string;
  readonly https?: string;
  readonly noProxy: readonly string[];
}

/** The proxy for each scheme. Throws a `ConfigProblem` if one cannot be used. */
export function readProxies(): Proxies {
  const noProxy = (variable("no_proxy", "NO_PROXY") ?? "").split(/[,\s]+/);
  return { http: proxyFor("http"), https: proxyFor("https"), noProxy };
}

function proxyFor(scheme: "http" | "https"): string | undefined {
  const found = findVariable(`${scheme}_proxy`, `${scheme.toUpperCase()}_PROXY`, "all_proxy", "ALL_PROXY");
  if (!found) return undefined;
  // undici's SOCKS5 leaves host names to the proxy, which is what `socks5h` asks for.
  const url = found.value.includes("://") ? found.value.replace(/^socks5h:/i, "socks5:") : `http://${found.value}`;
  if (URL.canParse(url) && /^(https?|socks5?):$/.test(new URL(url).protocol)) return url;
  const name = found.name.toUpperCase();
  throw new ConfigProblem(`${name} is not an http, https or socks5 address, such as http://proxy:3128`);
}
