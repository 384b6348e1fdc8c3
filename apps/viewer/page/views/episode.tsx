import type { Passage, TranscriptEntry } from "@episodekit/aggregates";
import { format, wording } from "@episodekit/aggregates/internal";
import type { EpisodeView, TraceView } from "../../src/api.ts";
import { type Address, episodesLink, FILTERS, go, link, NO_FILTERS, pick } from "../address.ts";
import { Answer, Empty } from "../parts/answer.tsx";
import { Card, FieldList, Status, statusOf } from "../parts/blocks.tsx";
import { Tabs } from "../parts/controls.tsx";
import { ErrorBox, Message, Text } from "../parts/message.tsx";
import { useApi } from "../use-api.ts";
import { useKeys } from "../use-keys.ts";

const open = (episode: string | undefined): Address => ({ episode, trace: undefined, branch: undefined });

export function Episode({ address }: { address: Address }) {
  const asked = useApi("episode", pick(address, ["run", "episode"]), { live: false });
  const around = useApi("neighbours", pick(address, ["run", "episode", ...FILTERS, "sort", "order"]));
  const { previous, next, position, matched, pageSize } = (!around.stale && around.data) || {};
  const page = position == null || !pageSize ? address.page : String(Math.floor(position / pageSize) + 1);
  const back = { ...open(undefined), view: "episodes", page };
  useKeys({ j: () => next && go(open(next)), k: () => previous && go(open(previous)), Escape: () => go(back) });

  const to = (name: string, ref: string | null | undefined) =>
    ref ? <a href={link(open(ref))}>{name}</a> : <span class="muted">{name}</span>;
  return (
    <>
      <div class="bar">
        <span class="grow">
          <a href={link(back)}>← Episodes</a>
        </span>
        {position != null && (
          <span class="muted">
            {format.count(position + 1)} of {format.count(matched)}
          </span>
        )}
        {to("Previous", previous)}
        {to("Next", next)}
      </div>
      <Answer of={asked}>
        {({ episode }) =>
          episode ? (
            <Body key={episode.row.ref} episode={episode} address={address} />
          ) : (
            <Empty>Looking for the episode…</Empty>
          )
        }
      </Answer>
    </>
  );
}

function Body({
  episode: { row, about, taskKey, errors, traces },
  address,
}: {
  episode: EpisodeView;
  address: Address;
}) {
  // Unless the link says which, the trace that explains the episode: the first that failed.
  const chosen = traces[Number(address.trace) - 1] ?? traces.find(({ digest }) => !digest.ok) ?? traces[0];
  const tabs = traces.map((trace, index) => ({
    title: `${trace.digest.agent}${trace.digest.scores.length > 0 ? ` · reward ${format.short(trace.digest.reward)}` : ""}`,
    mark: statusOf(trace.digest),
    href: link({ trace: String(index + 1), branch: undefined }),
    current: trace === chosen,
  }));
  return (
    <div class="episode">
      <div class="stack">
        {errors.map((error) => (
          <ErrorBox key={error} title="Episode error" error={error} />
        ))}
        {traces.length > 1 && <Tabs label="Agents" tabs={tabs} />}
        {chosen ? (
          <Conversation key={chosen} trace={chosen} address={address} />
        ) : (
          <Empty>This episode has no trace.</Empty>
        )}
      </div>
      <aside class="stack">
        <Card title="Episode" aside={<Status of={row} />}>
          <FieldList fields={[["id", row.id], ["reward", format.number(row.reward)], ...about]} />
          {taskKey !== null && <a href={episodesLink({ ...NO_FILTERS, task: taskKey })}>Every episode of this task</a>}
        </Card>
        {chosen && (
          <Card title={`Agent: ${chosen.digest.agent}`} aside={<Status of={chosen.digest} />}>
            <p class="muted">{wording.traceFacts(chosen.digest).join(" · ")}</p>
            <FieldList
              fields={
                chosen.tools.length > 0 ? [...chosen.outcome, ["tools", chosen.tools.join(", ")]] : chosen.outcome
              }
            />
          </Card>
        )}
      </aside>
    </div>
  );
}

function Conversation({ trace: { passages, errors, answer }, address }: { trace: TraceView; address: Address }) {
  // A branch that was interrupted has several passages. Its last one ends at its leaf.
  const branches = [...new Map(passages.map((passage) => [passage.branch?.number, passage])).values()];
  const branch = branches[Number(address.branch) - 1];
  const tabs = [undefined, ...branches].map((passage, index) => ({
    title: passage ? `Branch ${index}` : "All branches",
    href: link({ branch: passage && String(index) }),
    current: passage === branch,
  }));
  const messages = (entries: readonly TranscriptEntry[]) =>
    entries.map((entry) => <Message key={entry.node} entry={entry} />);
  return (
    <>
      {errors.map((error) => (
        <ErrorBox key={error} {...error} />
      ))}
      {passages.length === 0 && <Empty>This trace has no messages.</Empty>}
      {passages.length > 1 && <Tabs label="Branches" tabs={tabs} />}
      {branch
        ? messages(wholeBranch(passages, branch))
        : passages.map((passage, index) => [
            index > 0 && (
              <h3 key={passage} class="fork">
                Branch {passage.branch?.number} <span class="muted">{wording.fork(passage)}</span>
              </h3>
            ),
            messages(passage.entries),
          ])}
      {answer !== null && (
        <Card title="Answer">
          <Text text={answer} />
        </Card>
      )}
    </>
  );
}

/** A branch as the model saw it, with the messages that it shares. */
function wholeBranch(passages: readonly Passage[], { entries }: Passage): TranscriptEntry[] {
  const byNode = new Map<number | null, TranscriptEntry>();
  for (const passage of passages) for (const entry of passage.entries) byNode.set(entry.node, entry);
  const path: TranscriptEntry[] = [];
  for (let entry = entries.at(-1); entry; entry = byNode.get(entry.parent)) path.push(entry);
  return path.reverse();
}
