import type { ErrorDigest } from "@episodekit/aggregates";
import { textPattern } from "@episodekit/aggregates/tables";
import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import { useMemo } from "preact/hooks";
import type { EpisodeView, TraceView } from "../../src/api.ts";
import {
  type Address,
  episodesLink,
  FILTERS,
  go,
  groupLink,
  LEAVE,
  link,
  NO_FILTERS,
  pick,
  toTask,
} from "../address.ts";
import { Answer, Empty } from "../parts/answer.tsx";
import { Card, FieldList, Status, statusOf } from "../parts/blocks.tsx";
import { StepLink, Tabs } from "../parts/controls.tsx";
import { ErrorBox, Message } from "../parts/message.tsx";
import { Search } from "../parts/text.tsx";
import { markedPattern, textsOfTrace } from "../texts.ts";
import { useApi } from "../use-api.ts";
import { useKeys, useQueuedKeys } from "../use-keys.ts";
import { useMatches } from "../use-matches.ts";
import { Conversation } from "./conversation.tsx";

const open = (episode: string): Address => ({ episode, trace: undefined, branch: undefined });

export function Episode({ address }: { address: Address }) {
  const asked = useApi("episode", pick(address, ["run", "episode"]));
  const around = useApi("neighbours", pick(address, ["run", "episode", ...FILTERS, "sort", "order"]));
  const { previous, next, position, matched, pageSize } = (!around.stale && around.data) || {};
  const page = position == null || !pageSize ? address.page : String(Math.floor(position / pageSize) + 1);
  // An episode that was opened from its group leads back there.
  const back = address.group
    ? { ...LEAVE, ...pick(address, ["group", "attempts", "back"]) }
    : { ...LEAVE, view: "episodes", page };

  const move = (ref: string | null | undefined) => ref && go({ ...LEAVE, ...open(ref), view: "episodes", page });
  const group = asked.data?.episode?.group;
  // With the viewer gone there is nothing to wait for.
  const placed = around.error !== undefined || (!around.stale && !asked.stale);
  const press = useQueuedKeys(placed, {
    j: () => move(next),
    k: () => move(previous),
    g: () => group && location.assign(groupLink(group)),
    Escape: () => go(back),
  });

  const href = (ref: string | null | undefined) => (ref ? link(open(ref)) : around.stale ? link({}) : undefined);
  return (
    <>
      <div class="bar pinned">
        <span class="grow">
          <a href={link(back)}>← {address.group ? "Group" : "Episodes"}</a>
        </span>
        {position != null && (
          <span class="muted">
            {format.count(position + 1)} of {format.count(matched)}
          </span>
        )}
        <StepLink name="Previous" href={href(previous)} onClick={() => press("k")} />
        <StepLink name="Next" href={href(next)} onClick={() => press("j")} />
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

/** The trace that met the error which was asked for or which failed the episode. The others may have failed only with it. */
function explainingTrace({ traces, row }: EpisodeView, { agent, cause, error }: Address): TraceView | undefined {
  const pattern = error ? textPattern(error) : undefined;
  const among = traces.some(({ digest }) => digest.agent === agent)
    ? traces.filter(({ digest }) => digest.agent === agent)
    : traces;
  const meeting = (test: (met: ErrorDigest) => boolean) => among.find(({ digest }) => digest.errors.some(test));
  return (
    meeting((met) => met.cause === cause || (pattern?.test(`${met.cause}\n${met.message}`) ?? false)) ??
    among.find(({ digest }) => !digest.ok && digest.errors.some((met) => met.cause === row.failure?.cause)) ??
    among.find(({ digest }) => !digest.ok) ??
    among[0]
  );
}

function Body({ episode, address }: { episode: EpisodeView; address: Address }) {
  const { row, errors, prompt, traces } = episode;
  const pattern = useMemo(() => markedPattern(address), [address.text, address.where]);
  const matching = useMemo(
    () => (pattern ? traces.filter((trace) => textsOfTrace(trace).some((text) => pattern.test(text))) : []),
    [traces, pattern],
  );
  // Unless the link says which, the trace that explains why the episode was opened.
  const chosen = traces[Number(address.trace) - 1] ?? matching[0] ?? explainingTrace(episode, address);
  const numberOf = (trace: TraceView) => String(traces.indexOf(trace) + 1);

  const matches = useMatches(`${chosen?.title} ${address.branch} ${pattern}`, (distance) => {
    // The rest of this trace's matches may be in its other branches.
    const widens = address.branch !== undefined && matching.includes(chosen as TraceView);
    const other = widens ? chosen : matching.at((matching.indexOf(chosen as TraceView) + distance) % matching.length);
    const leaves = other !== undefined && (widens || other !== chosen);
    if (leaves) go({ trace: numberOf(other), branch: undefined });
    return leaves;
  });
  useKeys({ n: () => matches.step(1), N: () => matches.step(-1) });

  const tabs = traces.map((trace) => ({
    title: `${trace.title}${trace.digest.scores.length > 0 ? ` · reward ${format.short(trace.digest.reward)}` : ""}`,
    mark: statusOf(trace.digest),
    hasMatch: matching.includes(trace),
    href: link({ trace: numberOf(trace), branch: undefined }),
    current: trace === chosen,
  }));
  const controls = (
    <>
      {traces.length > 1 && <Tabs label="Agents" tabs={tabs} />}
      {pattern && (matches.count > 0 || matching.length > 0) && (
        <button type="button" title="Next match (n)" onClick={() => matches.step(1)}>
          {matches.count > 0 ? `Match ${format.count(matches.at + 1)} of ${format.count(matches.count)}` : "Next match"}{" "}
          ↓
        </button>
      )}
    </>
  );
  const preamble = (
    <>
      {errors.map((error, at) => (
        <ErrorBox key={at} title="Episode error" error={error} />
      ))}
      {prompt.map((message, node) => (
        <Message key={node} entry={{ node, message, parent: null, sampled: false, call: null }} />
      ))}
    </>
  );

  return (
    // Messages off the screen have no size yet, and a match among them could not be scrolled to.
    <div class={pattern ? "episode laid-out" : "episode"} ref={matches.ref}>
      <Search.Provider value={pattern}>
        <div class="stack">
          {chosen ? (
            <Conversation
              trace={chosen}
              address={{ ...address, episode: row.ref, trace: numberOf(chosen) }}
              controls={controls}
              preamble={preamble}
            />
          ) : (
            <>
              <div class="bar toolbar">{controls}</div>
              {preamble}
              <Empty>This episode has no trace.</Empty>
            </>
          )}
        </div>
      </Search.Provider>
      <aside class="stack">
        <About episode={episode} />
        {chosen && (
          <Card title={`Agent: ${chosen.title}`} aside={<Status of={chosen.digest} />}>
            <p class="muted">{wording.traceFacts(chosen.digest).join(" · ")}</p>
            <Search.Provider value={pattern}>
              <FieldList fields={chosen.outcome} />
            </Search.Provider>
            {chosen.tools.length > 0 && <FieldList fields={[["tools", chosen.tools.join(", ")]]} />}
          </Card>
        )}
      </aside>
    </div>
  );
}

function About({ episode: { row, about, taskKey, group } }: { episode: EpisodeView }) {
  return (
    <Card title="Episode" aside={<Status of={row} />}>
      <FieldList fields={[["id", row.id], ["reward", format.number(row.reward)], ...about]} />
      <div class="bar">
        {group !== null && <a href={groupLink(group)}>Its group, side by side</a>}
        {taskKey !== null && (
          <a href={episodesLink({ ...NO_FILTERS, ...toTask(taskKey, row.env) })}>Every episode of this task</a>
        )}
      </div>
    </Card>
  );
}
