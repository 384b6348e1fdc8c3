import type { TranscriptEntry } from "@episodekit/aggregates";
import { format, wording } from "@episodekit/aggregates/internal";
import type { ContentPart, RecordedError } from "@episodekit/schema";
import { useState } from "preact/hooks";

const FOLD_LENGTH = 4000;
const ROLES = ["system", "user", "assistant", "tool"];

/** Kinds that hold only pixels. */
const EMBEDDED_IMAGE = /^data:image\/(png|jpe?g|gif|webp);/i;

/** Controls and the marks that reorder text, which would hide from the reader what the model wrote. */
const INVISIBLE = /(?![\t\n]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

const visible = (text: string) =>
  text.replace(INVISIBLE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** A record's text, exactly as text: never Markdown, HTML or links. */
export function Text({ text, code = false }: { text: string; code?: boolean }) {
  const [open, setOpen] = useState(false);
  const folded = !open && text.length > FOLD_LENGTH;
  return (
    <>
      <pre class={code ? "code" : "prose"}>{visible(folded ? `${text.slice(0, FOLD_LENGTH / 2)}…` : text)}</pre>
      {folded && (
        <button type="button" onClick={() => setOpen(true)}>
          Show all {format.plural(text.length, "character")}
        </button>
      )}
    </>
  );
}

export function Message({ entry }: { entry: TranscriptEntry }) {
  const { role, content, reasoning_content: reasoning, tool_calls: calls } = entry.message;
  const parts: readonly ContentPart[] =
    typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
  return (
    <article class={`message ${ROLES.includes(role) ? role : ""}`}>
      <header>
        <b>{role}</b>
        <span class="muted clip">{wording.messageFacts(entry).join(" · ")}</span>
        <span class="muted">{entry.node}</span>
      </header>
      {reasoning && (
        <details class="reasoning" open>
          <summary>Reasoning</summary>
          <Text text={reasoning} />
        </details>
      )}
      {parts.map((part) => (
        <Part key={part} part={part} code={role === "tool"} />
      ))}
      {calls?.map((call) => (
        <div key={call} class="call">
          <p>
            <span class="muted">Calls</span> <b>{call.name}</b> <span class="muted">{call.id}</span>
          </p>
          <Text text={call.arguments} code />
        </div>
      ))}
      {entry.unread?.map((raw) => (
        <div key={raw} class="call">
          <p class="muted">Could not be read</p>
          <Text text={raw} code />
        </div>
      ))}
    </article>
  );
}

function Part({ part, code }: { part: ContentPart; code: boolean }) {
  const { text, image_url: image } = part;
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
  return (
    <article class="message error">
      <header>
        <b>
          {title}: {wording.errorName(error)}
        </b>
      </header>
      <Text text={error.message} code />
      {error.traceback && (
        <details>
          <summary>Traceback</summary>
          <Text text={error.traceback} code />
        </details>
      )}
    </article>
  );
}
