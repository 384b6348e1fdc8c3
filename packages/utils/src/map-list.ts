/**
 * `list.map`, for what is done to every record. V8 gives `map` another kind of array once it has compiled the caller,
 * and then compiles again all the code that meets such an array.
 */
export function mapList<Item, Result>(list: readonly Item[], change: (item: Item, at: number) => Result): Result[] {
  const results: Result[] = [];
  for (let at = 0; at < list.length; at++) results.push(change(list[at] as Item, at));
  return results;
}
