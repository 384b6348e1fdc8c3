/** Seeded draws, from a counter that is put through MurmurHash3's finaliser. */
export function seeded(seed: number) {
  const mix = (value: number) => {
    const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return (twice ^ (twice >>> 16)) >>> 0;
  };
  let state = mix(seed + 1);
  const unit = () => {
    state = (state + 0x9e3779b9) | 0;
    return (mix(state) + 0.5) / 2 ** 32;
  };
  const between = (low: number, high: number) => low + (high - low) * unit();
  return {
    between,
    whole: (low: number, high: number) => Math.floor(between(low, high + 1)),
    chance: (share: number) => unit() < share,
    pick: <Item>(items: readonly Item[]) => items[Math.floor(unit() * items.length)] as Item,
    normal: () => Math.sqrt(-2 * Math.log(unit())) * Math.cos(2 * Math.PI * unit()),
  };
}

export type Random = ReturnType<typeof seeded>;
