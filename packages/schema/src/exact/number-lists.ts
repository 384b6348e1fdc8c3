// Per-token lists are too long to keep a token for each number, so each list keeps its whole text.
import { exactMember, spellings } from "./spelling.ts";
import { stringifyExact } from "./stringify.ts";

type NumberList = readonly (number | null)[];

const WHOLE_NUMBER = /([[,]-?\d+)(?=[,\]])/g;

function withText<List extends NumberList>(list: List, text: string): List {
  spellings.set(list, { text, tokens: undefined, numbers: undefined, keys: undefined });
  return Object.freeze(list);
}

/** A frozen copy of a list of finite numbers and nulls, in which each number is written as a float: `1.0`, not `1`. */
export function floatList(list: NumberList): NumberList {
  return withText(list.slice(), stringifyExact(list).replace(WHOLE_NUMBER, "$1.0"));
}

/** Returns a function that makes a frozen list of the items at some indexes of `list`, each spelled as it is there. */
export function itemPicker(list: NumberList): (indexes: readonly number[]) => NumberList {
  const spelling = spellings.get(list);
  const tokens = spelling?.tokens ? undefined : spelling?.text?.slice(1, -1).split(",");
  const tokenAt = (index: number) => tokens?.[index]?.trim() ?? stringifyExact(exactMember(list, index));
  return (indexes) =>
    withText(
      indexes.map((index) => list[index] ?? null),
      `[${indexes.map(tokenAt).join(",")}]`,
    );
}
