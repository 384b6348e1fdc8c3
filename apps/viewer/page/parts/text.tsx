import { format } from "@episodekit/utils";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";

const FOLD_LENGTH = 4000;
/** In one text. A search for one letter would otherwise make a page of marks. */
const MAX_MARKS = 500;
/** A text with a longer line is wrapped, even if it has columns. */
const MAX_SCREEN_WIDTH = 240;

/** Controls and the marks that reorder text, which would hide from the reader what the model wrote. */
const INVISIBLE = /(?![\t\n]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** What a terminal takes as a colour, a style or the clearing of a line's rest. None of them hides any text. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: These codes start with the escape character.
const COLOUR_CODES = /\u001b(?:\[[\d;:]*m|\[0?K|\(B)/g;

export const withoutColours = (text: string) => text.replace(COLOUR_CODES, "");

/** Padding, indentation, a rule, box drawing, or a row of single characters as on a game's board. */
const ALIGNED = /(^|[^\s.?!]) {2,}\S|\t|\||[-=+#_]{4}|[\u2500-\u259f]|^(\S ){2,}\S\s*$|^[^\s\p{Ll}]{3,}$/u;

/** What is being searched for. */
export const Search = createContext<RegExp | undefined>(undefined);

export const useMatch = (text: string) => useContext(Search)?.test(text) ?? false;

export const visible = (text: string) =>
  text.replace(INVISIBLE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** A record's text, as text and without colour codes, with a mark on what is being searched for. */
export function Marked({ text: recorded }: { text: string }) {
  const text = withoutColours(recorded);
  const pattern = useContext(Search);
  const parts: ComponentChildren[] = [];
  let end = 0;
  for (const { 0: match, index } of pattern ? text.matchAll(new RegExp(pattern, `${pattern.flags}g`)) : []) {
    parts.push(visible(text.slice(end, index)), <mark>{visible(match)}</mark>);
    end = index + match.length;
    if (parts.length >= 2 * MAX_MARKS) break;
  }
  return <>{[...parts, visible(text.slice(end))]}</>;
}

/** A block of a record's text: never Markdown, HTML or links. A long one is folded, unless it has a match. */
export function Text({ text: recorded, code = false }: { text: string; code?: boolean }) {
  const text = withoutColours(recorded);
  const [open, setOpen] = useState(false);
  const folded = !useMatch(text) && !open && text.length > FOLD_LENGTH;
  const shown = folded ? `${text.slice(0, FOLD_LENGTH / 2)}…` : text;
  return (
    <>
      <pre class={layoutOf(shown) ?? (code ? "code" : "prose")}>
        <Marked text={shown} />
      </pre>
      {folded && (
        <button type="button" onClick={() => setOpen(true)}>
          Show all {format.plural(text.length, "character")}
        </button>
      )}
    </>
  );
}

/** The classes that keep a text's columns, if it has any. */
function layoutOf(text: string): string | undefined {
  const lines = text.split("\n");
  const fits = (line: string) => line.length <= MAX_SCREEN_WIDTH;
  const aligned = lines.filter((line) => fits(line) && ALIGNED.test(line));
  if (aligned.length < 2) return undefined;
  // Where the longest line is a sentence, wrapping it costs the columns nothing unless they are wide too.
  const longest = (some: readonly string[]) => some.reduce((most, line) => Math.max(most, line.length), 0);
  return longest(lines) <= Math.max(longest(aligned), 80) || (longest(aligned) > 80 && lines.every(fits))
    ? "code screen"
    : "code";
}
