/** A `NAME[,key=value...]` taken apart. Values are still text, and a key may be a dotted path. */
interface PluginSpec {
  readonly name: string;
  readonly options: Readonly<Record<string, string>>;
}

const KEY = /^[\w$-]+(\.[\w$-]+)*$/;

/**
 * Reads `NAME[,key=value...]`, in which `,,` stands for a comma. Throws a `SyntaxError` that quotes no
 * value, since a value may be a secret.
 */
export function parsePluginSpec(text: string, ifNameless: string): PluginSpec {
  const [name = "", ...pairs] = splitAtCommas(text);
  if (name === "" || /^[\w-]+=/.test(name)) {
    throw new SyntaxError(ifNameless);
  }
  const options = new Map<string, string>();
  for (const [index, pair] of pairs.entries()) {
    const equals = pair.indexOf("=");
    const key = pair.slice(0, equals).trim();
    if (equals < 0 || !KEY.test(key)) {
      throw new SyntaxError(`option ${index + 1} of ${name} is not key=value. Write a comma in a value twice: a,,b`);
    }
    const clash = [...options.keys()].find((other) => containsPath(other, key) || containsPath(key, other));
    if (clash) throw new SyntaxError(`option ${clash} of ${name} is given twice. Keep one`);
    options.set(key, pair.slice(equals + 1));
  }
  return { name, options: Object.fromEntries(options) };
}

/** Whether a dotted path is `outer`, or lies inside it. */
export function containsPath(outer: string, path: string): boolean {
  return path === outer || path.startsWith(`${outer}.`);
}

function splitAtCommas(text: string): string[] {
  const parts = [""];
  for (const [token] of text.matchAll(/,,|,|[^,]+/g)) {
    if (token === ",") parts.push("");
    else parts[parts.length - 1] += token === ",," ? "," : token;
  }
  return parts;
}
