// Everything that decides what is on screen lives after the `#`, so the address bar is always a link to it.
import { useLayoutEffect, useState } from "preact/hooks";

export const FILTERS = [
  "text",
  "status",
  "min",
  "max",
  "agent",
  "env",
  "kind",
  "steps",
  "task",
  "error",
  "cause",
  "where",
] as const;

type Name =
  | (typeof FILTERS)[number]
  | "run"
  | "view"
  | "by"
  | "metric"
  | "sort"
  | "order"
  | "page"
  | "episode"
  | "trace"
  | "branch"
  | "color"
  | "group"
  | "a"
  | "b"
  | "pair"
  | "outcome"
  | "find";

export type Address = { readonly [N in Name]?: string | undefined };

const currentAddress = (): Address => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function encode(address: Address): string {
  return String(new URLSearchParams(Object.entries(address).flatMap(([name, text]) => (text ? [[name, text]] : []))));
}

/** A link to the current address with these changes. An undefined value removes its name. */
export const link = (changes: Address) => `#${encode({ ...currentAddress(), ...changes })}`;

/** With `replace`, the browser's Back button passes over the present address. */
export function go(changes: Address, { replace = false } = {}): void {
  location[replace ? "replace" : "assign"](link(changes));
}

export const pick = (address: Address, names: readonly Name[]): Address =>
  Object.fromEntries(names.map((name) => [name, address[name]]));

/** What a link must drop to leave an episode, or to start a list from its top. */
export const LEAVE = pick({}, ["episode", "trace", "branch", "group", "page"]);

export const NO_FILTERS = pick({}, FILTERS);

/** The changes that open another run. */
export const toRun = (run: string | undefined): Address => ({ ...LEAVE, ...NO_FILTERS, ...pick({}, ["a", "b"]), run });

/** The changes that open the table, narrowed further. */
export const toEpisodes = (changes: Address): Address => ({ ...LEAVE, view: "episodes", ...changes });

export const episodesLink = (changes: Address) => link(toEpisodes(changes));

export const groupLink = (group: string) => link({ ...LEAVE, view: "group", group });

export function useAddress(): Address {
  const [address, setAddress] = useState(currentAddress);
  useLayoutEffect(() => {
    const update = () => setAddress(currentAddress());
    // It comes before `hashchange`, and so before the next key that is pressed.
    addEventListener("popstate", update);
    update();
    return () => removeEventListener("popstate", update);
  }, []);
  return address;
}
