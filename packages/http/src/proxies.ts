// Proxies are chosen by the variables and rules of Python's httpx, so that a job and episodekit take the same route.
import { isIPv6 } from "node:net";
import { SettingProblem } from "./setting-problem.ts";
import { variable } from "./settings.ts";

export interface Proxies {
  readonly http?: string;
  readonly https?: string;
  /** The hosts that are reached directly, as undici spells them. */
  readonly noProxy?: string;
}

export function readProxies(): Proxies {
  const hosts = (variable("no_proxy", "NO_PROXY")?.value ?? "").split(/[,\s]+/);
  if (hosts.includes("*")) return {};
  const noProxy = hosts.map((host) => (isIPv6(host) ? `[${host}]` : host)).join();
  return { http: proxyFor("http"), https: proxyFor("https"), noProxy };
}

/** Throws a `SettingProblem` if a variable holds a proxy that cannot be used. Call it while validating options. */
export const checkProxies = (): void => void readProxies();

function proxyFor(scheme: "http" | "https"): string | undefined {
  const found = variable(`${scheme}_proxy`, `${scheme.toUpperCase()}_PROXY`, "all_proxy", "ALL_PROXY");
  if (!found) return undefined;
  // undici's SOCKS5 leaves host names to the proxy, which is what `socks5h` asks for.
  const url = found.value.includes("://") ? found.value.replace(/^socks5h:/i, "socks5:") : `http://${found.value}`;
  if (/^(https?|socks5?):$/.test(URL.parse(url)?.protocol ?? "")) return url;
  const name = found.name.toUpperCase();
  throw new SettingProblem(`${name} is not an http, https or socks5 address, such as http://proxy:3128`);
}
