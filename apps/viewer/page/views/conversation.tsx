import type { Passage, TranscriptEntry } from "@episodekit/aggregates";
import { wording } from "@episodekit/wording";
import { type ComponentChildren, Fragment } from "preact";
import { useMemo } from "preact/hooks";
import type { TraceView } from "../../src/api.ts";
import { type Address, go, link, pick } from "../address.ts";
import { Empty, Notice } from "../parts/answer.tsx";
import { Card } from "../parts/blocks.tsx";
import { Select, Tabs } from "../parts/controls.tsx";
import { ErrorBox, Message } from "../parts/message.tsx";
import { Text } from "../parts/text.tsx";
import { paletteOf, TokenLegend, TokenText } from "../parts/tokens.tsx";
import { markedPattern } from "../texts.ts";
import { useApi } from "../use-api.ts";

interface Props {
  trace: TraceView;
  /** With the `episode` and the `trace` that are shown. */
  address: Address;
  /** Goes at the start of the toolbar. */
  controls: ComponentChildren;
  /** Goes before the messages. */
  preamble: ComponentChildren;
}

export function Conversation({ trace: { passages, errors, answer, signals }, address, controls, preamble }: Props) {
  const signal = signals.find((name) => name === address.color);
  const asked = useApi("tokens", pick(address, ["run", "episode", "trace"]), { skip: !signal });
  const tokens = signal && !asked.stale ? asked.data : undefined;
  const palette = useMemo(() => signal && tokens && paletteOf(signal, tokens.nodes), [signal, tokens]);
  const tokensOf = new Map(tokens?.nodes.map((node) => [node.node, node]));

  // A branch that was interrupted has several passages. Its last one ends at its leaf.
  const branches = [...new Map(passages.map((passage) => [passage.branch?.number, passage])).values()];
  const branch = branches[Number(address.branch) - 1];
  const tabs = [undefined, ...branches].map((passage, index) => ({
    title: passage ? `Branch ${index}` : "All branches",
    href: link({ branch: passage && String(index) }),
    current: passage === branch,
  }));
  function message(entry: TranscriptEntry) {
    const own = tokensOf.get(entry.node);
    const coloured = palette && own?.values[palette.signal];
    // Decoded tokens say all that the text does, but a search marks only the text.
    return (
      <Message key={entry.node} entry={entry} textless={Boolean(coloured && own.texts && !markedPattern(address))}>
        {coloured && <TokenText tokens={own} palette={palette} />}
      </Message>
    );
  }

  return (
    <>
      <div class="bar toolbar">
        {controls}
        {branches.length > 1 && <Tabs label="Branches" tabs={tabs} />}
        {signals.length > 0 && (
          <span class="bar end">
            {palette && <TokenLegend palette={palette} />}
            <Select
              label="Colour tokens by"
              none="Colour tokens…"
              options={signals}
              value={signal}
              onChange={(color) => go({ color })}
            />
          </span>
        )}
      </div>
      {signal && asked.error !== undefined && <Notice>{asked.error}</Notice>}
      {tokens?.notes.map((note) => (
        <p key={note} class="notice info">
          {note}
        </p>
      ))}
      {preamble}
      <Fragment key={address.trace}>
        {errors.map((error, at) => (
          <ErrorBox key={at} {...error} />
        ))}
        {passages.length === 0 && <Empty>This trace has no messages.</Empty>}
        {branch ? wholeBranch(passages, branch).map(message) : <Passages passages={passages} message={message} />}
        {answer !== null && (
          <Card title="Answer">
            <Text text={answer} />
          </Card>
        )}
      </Fragment>
    </>
  );
}

interface PassagesProps {
  passages: readonly Passage[];
  message(entry: TranscriptEntry): ComponentChildren;
}

/** Every branch in reading order, with a heading wherever another one starts or resumes. */
export function Passages({ passages, message }: PassagesProps) {
  return passages.map((passage, index) => (
    <Fragment key={index}>
      {index > 0 && (
        <h3 class="fork">
          Branch {passage.branch?.number} <span class="muted">{wording.fork(passage)}</span>
        </h3>
      )}
      {passage.entries.map(message)}
    </Fragment>
  ));
}

/** A branch as the model saw it, with the messages that it shares. */
function wholeBranch(passages: readonly Passage[], { entries }: Passage): TranscriptEntry[] {
  const byNode = new Map<number | null, TranscriptEntry>();
  for (const passage of passages) for (const entry of passage.entries) byNode.set(entry.node, entry);
  const path: TranscriptEntry[] = [];
  for (let entry = entries.at(-1); entry; entry = byNode.get(entry.parent)) path.push(entry);
  return path.reverse();
}
