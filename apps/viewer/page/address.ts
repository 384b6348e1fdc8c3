// Everything that decides what is on screen lives after the `#`, so the address bar is always a link to it.
import { useLayoutEffect, useState } from "preact/hooks";

import { oneTask } from "../src/answers/query.ts";

/** More colours than this cannot be told apart. */
export const MAX_DRAWN_RUNS = 8;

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
  "finding",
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
  | "find"
  | "rows"
  | "ranked"
  | "with"
  | "smooth"
  | "attempts"
  | "back"
  | "comparison";

export type Address = { readonly [N in Name]?: string | undefined };

const decode = (text: string): Address => Object.fromEntries(new URLSearchParams(text));

const currentAddress = () => decode(location.hash.slice(1));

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
export const LEAVE = pick({}, ["episode", "trace", "branch", "group", "attempts", "back", "page"]);

export const NO_FILTERS = pick({}, FILTERS);

/** The changes that open another run. */
export const toRun = (run: string | undefined): Address => ({
  ...LEAVE,
  ...NO_FILTERS,
  ...pick({}, ["a", "b", "comparison"]),
  run,
});

/** The changes that open the table, narrowed further. */
export const toEpisodes = (changes: Address): Address => ({ ...LEAVE, view: "episodes", ...changes });

export const episodesLink = (changes: Address) => link(toEpisodes(changes));

/** The changes that open the episodes of one task. */
export const toTask = (key: string, env: string | undefined): Address => ({ task: oneTask(key), env });

/** The changes that put back an address which `encode` has saved. */
export const restore = (saved: string): Address => ({
  ...pick({}, Object.keys(currentAddress()) as Name[]),
  ...decode(saved),
});

/** A group's address has, as `back`, the one that it was opened from. */
export function groupLink(group: string): string {
  const from = currentAddress();
  const changes = from.group === group ? pick(from, ["back", "attempts"]) : { back: encode(from) };
  return link({ ...LEAVE, view: "group", group, ...changes });
}

/** The run on screen, and those that are drawn beside it. `with` has a line for each. */
export const drawnRuns = (address: Address): string[] =>
  [...new Set([address.run ?? "", ...(address.with?.split("\n") ?? [])])].slice(0, MAX_DRAWN_RUNS);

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
