// Everything that decides what is on screen lives after the `#`, so the address bar is always a link to it.
import { useEffect, useState } from "preact/hooks";

export const FILTERS = ["text", "status", "min", "max", "agent", "env", "kind", "steps", "task", "error"] as const;

type Name =
  | (typeof FILTERS)[number]
  | "run"
  | "view"
  | "by"
  | "sort"
  | "order"
  | "page"
  | "episode"
  | "trace"
  | "branch"
  | "b"
  | "pair";

export type Address = { readonly [N in Name]?: string | undefined };

const read = (): Address => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function encode(address: Address): string {
  return String(new URLSearchParams(Object.entries(address).flatMap(([name, text]) => (text ? [[name, text]] : []))));
}

/** A link to the current address with these changes. An undefined value removes its name. */
export const link = (changes: Address) => `#${encode({ ...read(), ...changes })}`;

export function go(changes: Address): void {
  location.hash = link(changes);
}

export const pick = (address: Address, names: readonly Name[]): Address =>
  Object.fromEntries(names.map((name) => [name, address[name]]));

/** What a link must drop to leave an episode, or to start a list from its top. */
export const LEAVE: Address = { episode: undefined, trace: undefined, branch: undefined, page: undefined };

export const NO_FILTERS = pick({}, FILTERS);

/** A link to the table, narrowed further. */
export const episodesLink = (changes: Address) => link({ ...LEAVE, view: "episodes", ...changes });

export function useAddress(): Address {
  const [address, setAddress] = useState(read);
  useEffect(() => {
    const update = () => setAddress(read());
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  return address;
}
