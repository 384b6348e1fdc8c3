import type { TranscriptEntry } from "@episodekit/aggregates";
import type { ContentPart, RecordedError } from "@episodekit/schema";
import { wording } from "@episodekit/wording";
import type { ComponentChildren } from "preact";
import { hasEscapes, JsonText } from "./json-text.tsx";
import { Marked, Text, useMatch } from "./text.tsx";

const ROLES = ["system", "user", "assistant", "tool"];

/** Kinds that hold only pixels. */
const EMBEDDED_IMAGE = /^data:image\/(png|jpe?g|gif|webp);/i;

interface Props {
  entry: TranscriptEntry;
  /** They go below its text, or with `textless` in its place. */
  children?: ComponentChildren;
  textless?: boolean;
}

export function Message({ entry, children, textless }: Props) {
  const { role } = entry.message;
  return (
    <article class={`message ${ROLES.includes(role) ? role : ""}`}>
      <header>
        <b>{role}</b>
        <span class="muted clip">{wording.messageFacts(entry).join(" · ")}</span>
        <span class="muted">{entry.node}</span>
      </header>
      {!textless && <Content entry={entry} />}
      {children}
    </article>
  );
}

function Content({ entry }: { entry: TranscriptEntry }) {
  const { role, content, reasoning_content: reasoning, tool_calls: calls } = entry.message;
  const parts: readonly ContentPart[] =
    typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
  return (
    <>
      {reasoning && (
        <details class="reasoning" open>
          <summary>Reasoning</summary>
          <Text text={reasoning} />
        </details>
      )}
      {parts.map((part, at) => (
        <Part key={at} part={part} code={role === "tool"} />
      ))}
      {calls?.map((call, at) => (
        <div key={at} class="call">
          <p>
            <span class="muted">Calls</span>{" "}
            <b>
              <Marked text={call.name} />
            </b>{" "}
            <span class="muted">{call.id}</span>
          </p>
          <JsonText text={call.arguments} />
        </div>
      ))}
      {entry.unread?.map((raw) => (
        <div key={raw} class="call">
          <p class="muted">Could not be read</p>
          <Text text={raw} code />
        </div>
      ))}
    </>
  );
}

function Part({ part, code }: { part: ContentPart; code: boolean }) {
  const { text, image_url: image } = part;
  if (!image && code && text && hasEscapes(text)) return <JsonText text={text} />;
  if (!image) return text === "" ? null : <Text text={text ?? wording.rawPart(part)} code={code} />;
  if (EMBEDDED_IMAGE.test(image.url)) return <img src={image.url} alt="Part of the message" />;
  return (
    <div class="call">
      <p>
        <span class="muted">An image, not loaded.</span>{" "}
        {/^https?:\/\//i.test(image.url) && (
          <a href={image.url} target="_blank" rel="noreferrer">
            Open it in a new tab
          </a>
        )}
      </p>
      <Text text={image.url} code />
    </div>
  );
}

export function ErrorBox({ title, error }: { title: string; error: RecordedError }) {
  const matches = useMatch(error.traceback ?? "");
  return (
    <article class="message error">
      <header>
        <b>
          {title}: <Marked text={wording.errorName(error)} />
        </b>
      </header>
      <Text text={error.message} code />
      {error.traceback && (
        <details open={matches}>
          <summary>Traceback</summary>
          <Text text={error.traceback} code />
        </details>
      )}
    </article>
  );
}
