// Per-token lists are too long to keep a token for each number, so each list keeps its whole text.
import { spellings } from "./spelling.ts";
import { stringifyExact } from "./stringify.ts";

type NumberList = readonly (number | null)[];

const WHOLE_NUMBER = /([[,]-?\d+)(?=[,\]])/g;

function withText<List extends readonly unknown[]>(list: List, text: string): List {
  spellings.set(list, { text, tokens: undefined, numbers: undefined, keys: undefined });
  return Object.freeze(list);
}

/** A frozen copy of a list of finite numbers and nulls, in which each number is written as a float: `1.0`, not `1`. */
export function floatList(list: NumberList): NumberList {
  return withText(list.slice(), stringifyExact(list).replace(WHOLE_NUMBER, "$1.0"));
}

/** A frozen copy of a list of safe integers or of booleans. It keeps its text, if that spells each item the usual way. */
export function plainList(list: readonly unknown[]): readonly unknown[] {
  const text = spellings.get(list)?.text;
  const isUsual = text !== undefined && (typeof list[0] === "boolean" || !/[.e]/i.test(text));
  return isUsual ? withText(list.slice(), text) : Object.freeze(list.slice());
}

/** Returns a function that makes a frozen list of the items at some indexes of `list`, each spelled as it is there. */
export function itemPicker(list: NumberList): (indexes: readonly number[]) => NumberList {
  const text = stringifyExact(list).replace(/\s/g, "");
  // Each item lies between two of these.
  const separators = [0];
  for (let at = text.indexOf(","); at >= 0; at = text.indexOf(",", at + 1)) separators.push(at);
  separators.push(text.length - 1);

  return (indexes) => {
    // Neighbours are cut out of the text in one piece.
    const pieces: string[] = [];
    let first = 0;
    for (let at = 0; at < indexes.length; at++) {
      const index = indexes[at] as number;
      if (indexes[at + 1] === index + 1) continue;
      pieces.push(text.slice((separators[indexes[first] as number] as number) + 1, separators[index + 1]));
      first = at + 1;
    }
    const items = indexes.map((index) => list[index] ?? null);
    return withText(items, `[${pieces.join(",")}]`);
  };
}
