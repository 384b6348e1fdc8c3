import { patch } from "@episodekit/schema";
import { homeNames } from "./homes.ts";
import { fieldLabel, flagLabel, type Label, memberRole, UNNAMED, variableLabel } from "./labels.ts";
import type { RedactionKind } from "./report.ts";
import { withItems } from "./scrub-json.ts";
import { REDACTED, replaceSpans, type Span } from "./spans.ts";
import { findSecretsInText } from "./text.ts";
import { isDistinct, isHash, isIdentifier, isRandom, mayBeKey, SCHEME, secretsIn } from "./values.ts";

/** Whose a value is. A `config` loses every header and variable; anything else loses only its secrets. */
type Owner = "config" | "task" | "other";

/** Who owns what lies under a field, and where that changes further down. Lists are passed through. */
export interface Layout {
  readonly owner: Owner;
  /** A field that is null here holds only numbers, and is not read. A lazy episode then need not decode it. */
  readonly fields?: ReadonlyMap<string, Layout | null>;
}

const within = (fields: Record<string, Layout | null>): Layout => ({
  owner: "other",
  fields: new Map(Object.entries(fields)),
});
export const CONFIG: Layout = { owner: "config" };
export const OTHER: Layout = { owner: "other" };
const task: Layout = { owner: "task" };
export const EPISODE = within({
  task,
  traces: within({
    task,
    agent: CONFIG,
    nodes: within({
      token_ids: null,
      mask: null,
      is_content: null,
      logprobs: null,
      advantages: null,
      reference_logprobs: null,
      trainer_logprobs: null,
      entropies: null,
    }),
    calls: within({ sampling: CONFIG }),
    // What a migration moved out of the other two.
    info: within({ legacy: within({ refused: CONFIG }) }),
  }),
});

/** Deeper than any record that can be read, so only a circular value gets there. */
const MAX_DEPTH = 1000;
/** No shorter text both names a secret and holds it. */
const MIN_TEXT_LENGTH = 8;
/** Most strings of an episode, which are not worth a search. */
const WORD_OR_ID = /^(?:\w{0,19}|[\da-f]*)$/;

/**
 * By its length, the last text in which nothing was found. System prompts, tools and configs repeat in every episode,
 * and comparing a text is far quicker than searching it.
 */
const cleanTexts = new Array<{ text: string; label: Label; owner: Owner } | undefined>(509).fill(undefined);
const MAX_CLEAN_TEXT_LENGTH = 32_768;

/** One walk over a value. It masks the fields that are named as credentials, and notes what is left to take out of text. */
export class Survey {
  /** The secrets whose echoes are to be taken out. */
  readonly secrets = new Map<string, RedactionKind>();
  /** What a config names as a key or token, even if it does not look like one. */
  readonly named = new Map<string, RedactionKind>();
  /** Every string and every unusual key that masking left. */
  readonly strings: string[] = [];
  /** The strings that give a secret away themselves, and where. */
  readonly spans = new Map<string, Span[]>();
  readonly replaced: RedactionKind[] = [];
  readonly #homes: Record<Owner, string[]> = { config: [], task: [], other: [] };

  /** The last task in which nothing was masked. A trace's is often its episode's, and need not be walked again. */
  #plainTask: unknown;

  /** A home folder that the task names is part of the problem, unless the host's config or traceback has it too. */
  get homes(): string[] {
    const { config, task, other } = this.#homes;
    const ofTask = new Set(task);
    return [...config, ...other.filter((name) => !ofTask.has(name))];
  }

  /** What it leaves alone is shared, not copied. */
  mask<T>(value: T, layout: Layout): T {
    return this.#visit(value, UNNAMED, layout, 1) as T;
  }

  #visit(value: unknown, label: Label, layout: Layout, depth: number): unknown {
    if (typeof value === "string") return this.#string(value, label, layout.owner);
    if (typeof value === "number" && label.isVariable && label.role === "password") {
      return this.#string(String(value), label, layout.owner) === REDACTED ? REDACTED : value;
    }
    if (typeof value !== "object" || value === null) return value;
    if (value === this.#plainTask && layout === task && label.name === "task") return value;
    if (depth > MAX_DEPTH) throw new RangeError("the value is circular, or nested too deeply");
    if (Array.isArray(value)) return value.length === 0 ? value : this.#list(value, label, layout, depth + 1);
    const masked = this.#object(value as Record<string, unknown>, label, layout, depth + 1);
    if (masked === value && layout === task && label.name === "task") this.#plainTask = value;
    return masked;
  }

  #object(object: Record<string, unknown>, parent: Label, layout: Layout, depth: number): unknown {
    const isPair = (parent.holdsVariables || parent.holdsCredentials) && pairName(object) !== undefined;
    // In a run's config, `env` is also the name of the environment's own settings.
    const isEnvironment =
      parent.holdsVariables &&
      !/headers$|^secrets$/i.test(parent.name) &&
      (parent.name.includes("_env") || ["id", "taskset", "name"].some((field) => Object.hasOwn(object, field)));
    let changes: [string, unknown][] | undefined;
    // `for…in` reads members several times as fast as a loop over `Object.keys`.
    for (const name in object) {
      const inner = layout.fields ? layout.fields.get(name) : layout;
      if (inner === null) continue;
      const member = object[name];
      let label = fieldLabel(name);
      if (!label.isPlain) this.#text(name, label, layout.owner);
      const given = name === "value" ? pairName(object) : undefined;
      if (given !== undefined) {
        label = parent.holdsVariables ? variableLabel(given) : fieldLabel(given);
      } else if (isPair) {
        label = UNNAMED;
      } else if (parent.holdsVariables && (typeof member !== "object" || isListOfText(member, parent))) {
        if (!isEnvironment || name === name.toUpperCase()) label = variableLabel(name);
      } else if (name === "key" && layout.owner === "config" && !parent.holdsCredentials) {
        label = fieldLabel(`${parent.name}_key`);
      } else if (parent.holdsCredentials && label.role === "unknown") {
        const role = /^pass$|^pwd$/i.test(name) ? "password" : memberRole(parent, name);
        label = { ...label, role };
      }
      if (typeof member !== "string" && typeof member !== "object" && !label.isVariable) continue;
      const masked = this.#visit(member, label, inner ?? OTHER, depth);
      if (Object.is(masked, member)) continue;
      changes ??= [];
      changes.push([name, masked]);
    }
    return changes ? patch(object, Object.fromEntries(changes)) : object;
  }

  #list(list: readonly unknown[], parent: Label, layout: Layout, depth: number): unknown {
    let changes: Map<number, unknown> | undefined;
    for (let index = 0; index < list.length; index++) {
      const item = list[index];
      if (typeof item === "number" || typeof item === "boolean") continue;
      const masked = parent.holdsVariables
        ? this.#variable(item, parent, layout, depth)
        : this.#visit(item, flagLabel(list[index - 1], item) ?? parent, layout, depth);
      if (masked === item) continue;
      changes ??= new Map();
      changes.set(index, masked);
    }
    return changes ? withItems(list, changes) : list;
  }

  /** A list of variables holds `NAME=value`, `Name: value`, a bare name, a pair, or an object. */
  #variable(item: unknown, parent: Label, layout: Layout, depth: number): unknown {
    if (Array.isArray(item) && item.length === 2 && typeof item[0] === "string") {
      const masked = this.#visit(item[1], variableLabel(item[0]), layout, depth);
      this.strings.push(item[0]);
      return masked === item[1] ? item : [item[0], masked];
    }
    const [prefix, name] = (typeof item === "string" && /^([\w-]+)(?:=|:(?!\/\/) *)/.exec(item)) || [];
    if (prefix && name) {
      const masked = prefix + this.#string(String(item).slice(prefix.length), variableLabel(name), layout.owner);
      this.strings.push(masked);
      return masked;
    }
    const isPair = typeof item === "object" && item !== null && "value" in item;
    return this.#visit(item, isPair || typeof item === "string" ? parent : UNNAMED, layout, depth);
  }

  #string(value: string, label: Label, owner: Owner): string {
    const { name, role, isVariable } = label;
    const inConfig = owner === "config";
    if (value === "" || value === REDACTED) return value;
    if (!isVariable && (role === "unknown" || role === "ordinary")) return this.#text(value, label, owner);

    const isToken =
      inConfig && role === "unknown" && (/^Bearer /.test(value) || (/^[\w+/=.-]+$/.test(value) && isRandom(value)));
    // Outside variables and configs, `…_key` with a digest in it names a row or a cache entry.
    const isDigest = role === "key" && !isVariable && !inConfig && isHash(value);
    const secrets = isDigest ? [] : secretsIn(name, isToken ? "token" : role, value);
    const isAlwaysMasked =
      inConfig && (isVariable || role === "password" || role === "credential" || /^(?:token|secret)$/.test(name));
    if (secrets.length === 0 && !isAlwaysMasked) return this.#text(value, label, owner);

    const kind = role === "password" ? "password" : "key";
    for (const secret of secrets) this.#echo(secret, kind);
    const token = value.trim().replace(SCHEME, "");
    if (secrets.length === 0 && ["credential", "token"].includes(role) && mayBeKey(token)) this.named.set(token, kind);
    // The value may hold further secrets, as a URL or a connection string does.
    const inner = this.#spans(value, label, owner)[0]?.kind;
    this.#noteHomes(value, label, owner);
    this.replaced.push(secrets.length > 0 ? kind : (inner ?? "setting"));
    return REDACTED;
  }

  #text(text: string, label: Label, owner: Owner): string {
    this.strings.push(text);
    if (text.length < MIN_TEXT_LENGTH) return text;
    const slot = text.length % cleanTexts.length;
    const last = cleanTexts[slot];
    if (last?.label === label && last.owner === owner && last.text === text) return text;
    if (WORD_OR_ID.test(text)) return text;
    const hasHome = this.#noteHomes(text, label, owner);
    const spans = this.#spans(text, label, owner);
    if (spans.length === 0) {
      if (!hasHome && text.length <= MAX_CLEAN_TEXT_LENGTH) cleanTexts[slot] = { text, label, owner };
      return text;
    }
    // An object's key is replaced later, with the rest of the text.
    if (owner !== "config" || text === label.name) {
      this.spans.set(text, spans);
      return text;
    }
    const masked = replaceSpans(text, spans, (kind) => this.replaced.push(kind));
    this.strings.push(masked);
    return masked;
  }

  #spans(text: string, { name }: Label, owner: Owner) {
    const spans = findSecretsInText(text, { inConfig: owner === "config", field: name });
    for (const { start, end, kind } of spans) {
      const found = text.slice(start, end);
      for (const secret of new Set([found, percentDecoded(found)])) {
        // A plain word that some text calls a password is still a word in the rest of the episode.
        if (owner !== "config" && isIdentifier(secret) && !/\d/.test(secret)) continue;
        if (secretsIn("", kind === "password" ? kind : "credential", secret).length > 0) this.#echo(secret, kind);
      }
    }
    return spans;
  }

  #echo(secret: string, kind: RedactionKind): void {
    if (isDistinct(secret)) this.secrets.set(secret, kind);
  }

  /** Says whether the text names any home folder. */
  #noteHomes(text: string, { name }: Label, owner: Owner): boolean {
    const names = homeNames(text);
    for (const home of names) this.#homes[name === "traceback" ? "config" : owner].push(home);
    return names.length > 0;
  }
}

/** The name in `{ name: "API_KEY", value: … }`. */
function pairName(object: Record<string, unknown>): string | undefined {
  const name = "value" in object ? (object.name ?? object.key ?? object.header) : undefined;
  return typeof name === "string" ? name : undefined;
}

/** A header may have several values. */
const isListOfText = (member: unknown, parent: Label) => Array.isArray(member) && /headers$/i.test(parent.name);

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
