type Members = Record<string, unknown>;
type Literal = (slots: readonly unknown[]) => Members;

/**
 * Returns a function that makes an object of some of these keys, each with the value in its slot. `set` has a bit for
 * each key to include. Adding the fields one by one would cost a third of reading a record.
 */
export function objectBuilder(keys: readonly string[]): (slots: readonly unknown[], set: number) => Members {
  if (keys.length > 32) throw new RangeError("A model may have 32 fields at most.");
  const literals = new Map<number, Literal>();
  let lastSet = 0;
  let literal: Literal = () => ({});
  return (slots, set) => {
    if (set !== lastSet) {
      literal = literals.get(set) ?? literalOf([...keys.entries()].filter(([slot]) => set & (1 << slot)));
      literals.set(set, literal);
      lastSet = set;
    }
    return literal(slots);
  };
}

/** Only the schema's own keys reach this source. */
function literalOf(members: readonly (readonly [slot: number, key: string])[]): Literal {
  const source = members.map(([slot, key]) => `${JSON.stringify(key)}: slots[${slot}]`).join(", ");
  try {
    return new Function("slots", `return { ${source} };`) as Literal;
  } catch {
    // A page's content security policy can forbid generated code.
    return (slots) => Object.fromEntries(members.map(([slot, key]) => [key, slots[slot]]));
  }
}
