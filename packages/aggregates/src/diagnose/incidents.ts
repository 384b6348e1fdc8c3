// Gathers the signs of one trouble into an incident, and puts its likeliest cause first.
import type { Sign } from "./checks/check.ts";
import type { FindingCode, Scope } from "./report.ts";
import { overlap } from "./steps.ts";

interface Traits {
  /** How grave an incident with such a sign is, from 1 to 3. */
  readonly gravity: number;
  /** It comes from outside the policy, so an earlier trouble does not explain it: `always`, or if it is `sudden`. */
  readonly external?: "always" | "sudden";
  /** It does not lead to other troubles later on. */
  readonly inert?: true;
}

/** The parts that a sign can play. Of signs that began together, one that stands earlier here explains a later one. */
const ROLES = {
  advantages: { gravity: 3, external: "always" },
  "learning-rate": { gravity: 3, external: "always" },
  "not-finite": { gravity: 3, external: "sudden" },
  staleness: { gravity: 2, external: "always" },
  mismatch: { gravity: 2, external: "sudden" },
  "gamed-reward": { gravity: 3 },
  "rewarded-length": { gravity: 2 },
  "entropy-rise": { gravity: 3 },
  gradient: { gravity: 2 },
  "broken-tasks": { gravity: 2, inert: true },
  "tool-outage": { gravity: 2, external: "sudden" },
  outage: { gravity: 2, external: "sudden" },
  "entropy-fall": { gravity: 2 },
  garbled: { gravity: 3 },
  "stuck-tasks": { gravity: 1, inert: true },
  truncation: { gravity: 1 },
  "reward-drop": { gravity: 3 },
  length: { gravity: 1 },
  behaviour: { gravity: 2 },
  "dead-groups": { gravity: 1, inert: true },
  "no-learning": { gravity: 2, inert: true },
} as const satisfies Record<string, Traits>;

export type Role = keyof typeof ROLES;
export type ScopedSign = Sign & Scope & { readonly code: FindingCode };

const ORDER = Object.keys(ROLES);
const traitsOf = ({ role }: Sign): Traits => ROLES[role];

/** Onsets are estimates. Signs that are this many steps apart may have begun together. */
export const SLACK_STEPS = 4;

/** One run's incidents. In each the likeliest cause comes first, and the symptoms follow in the order of their onsets. */
export function incidentsOf(all: readonly ScopedSign[]): ScopedSign[][] {
  const isSupported = ({ onlyWith, steps }: Sign, among: readonly ScopedSign[]) =>
    !onlyWith || among.some((other) => onlyWith.includes(other.code) && overlap(steps, other.steps));
  const incidents: ScopedSign[][] = [];
  for (const sign of all.filter((one) => isSupported(one, all)).sort(byOnset)) {
    const incident = incidents.findLast((members) => members.some((member) => belongsWith(sign, member)));
    if (incident) incident.push(sign);
    else incidents.push([sign]);
  }
  return incidents
    .map((members) => members.filter((sign) => isSupported(sign, members)))
    .filter((members) => members.length > 0)
    .map(causeFirst);
}

export const gravityOf = (incident: readonly Sign[]) => Math.max(...incident.map((sign) => traitsOf(sign).gravity));

/** A lack of learning is known only after many steps, and any trouble during them may explain it. */
const startOf = ({ role, onset }: Sign) => (role === "no-learning" ? Number.MAX_SAFE_INTEGER : (onset ?? -1));
const byOnset = (a: Sign, b: Sign) => startOf(a) - startOf(b) || ORDER.indexOf(a.role) - ORDER.indexOf(b.role);

function belongsWith(sign: ScopedSign, earlier: ScopedSign): boolean {
  if (!sign.steps || !earlier.steps) return shareEpisodes(sign, earlier);
  const [onset, halfway] = [sign.onset ?? 0, sign.halfway ?? 0];
  if (sign.role === "no-learning") return 4 * (earlier.steps.to - earlier.steps.from) > sign.steps.to - onset;
  if (onset > earlier.steps.to + SLACK_STEPS) return false;
  if (onset <= (earlier.halfway ?? 0) + SLACK_STEPS) return true;
  if (sign.code === earlier.code && sign.subject === earlier.subject) return true;
  const { external } = traitsOf(sign);
  return !traitsOf(earlier).inert && external !== "always" && !(external === "sudden" && halfway - onset <= 1);
}

/** Without steps, two signs are of one trouble if they are of one kind, or if most episodes of one show the other. */
function shareEpisodes(a: ScopedSign, b: ScopedSign): boolean {
  const ofA = new Set(a.shownBy);
  return a.role === b.role || 2 * b.shownBy.filter((one) => ofA.has(one)).length > Math.min(ofA.size, b.shownBy.length);
}

/** The cause is among the signs that began before any other was half way. */
function causeFirst(members: readonly ScopedSign[]): ScopedSign[] {
  const deadline = Math.min(...members.map((sign) => Math.max(startOf(sign), sign.halfway ?? -1))) + SLACK_STEPS;
  // A limit explains what follows only if the replies did not grow into it.
  const grew = members.some(({ code }) => code === "length-growth" || code === "repetition");
  const rank = ({ role, kind }: ScopedSign) =>
    (role === "truncation" && grew ? ORDER.indexOf("behaviour") + 0.5 : ORDER.indexOf(role)) +
    (kind === "eval" ? 0.25 : 0);
  const cause = members.filter((sign) => startOf(sign) <= deadline).reduce((a, b) => (rank(b) < rank(a) ? b : a));
  return [cause, ...members.filter((sign) => sign !== cause)];
}
