import { memberSpans } from "@episodekit/schema/exact";
import { Marked, Text } from "./text.tsx";

/** Deeper values are shown as they were written. */
const MAX_DEPTH = 4;

/** Whether JSON has a string that reads badly as it is written, for its line breaks, quotes or colour codes. */
export const hasEscapes = (json: string) => json.includes("\\");

type Member = readonly [name: string, text: string];

/** Strings are decoded. Numbers and repeated names stay as the model wrote them, which parsing would change. */
function membersOf(json: string, prefix = "", depth = 1): Member[] {
  return memberSpans(json).flatMap(({ key, start, end }, at): Member[] => {
    const name = key === undefined ? `${prefix}[${at}]` : prefix ? `${prefix}.${key}` : key;
    const value = json.slice(start, end);
    if (value.startsWith('"')) return [[name, JSON.parse(value) || value]];
    return hasEscapes(value) && depth < MAX_DEPTH ? membersOf(value, name, depth + 1) : [[name, value]];
  });
}

function isJsonObject(text: string): boolean {
  try {
    return /^\s*\{/.test(text) && Boolean(JSON.parse(text));
  } catch {
    return false;
  }
}

/** A tool's arguments or result: the members of a JSON object by name, and anything else as it was written. */
export function JsonText({ text }: { text: string }) {
  if (!isJsonObject(text)) return <Text text={text} code />;
  return (
    <dl class="members">
      {membersOf(text).map(([name, value], at) => (
        <div key={at}>
          <dt class="muted code">
            <Marked text={name} />
          </dt>
          <dd>
            <Text text={value} code />
          </dd>
        </div>
      ))}
    </dl>
  );
}
