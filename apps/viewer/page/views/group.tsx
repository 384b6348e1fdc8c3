import type { TranscriptEntry } from "@episodekit/aggregates";
import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import type { EpisodeView, Group as GroupAnswer, TraceView } from "../../src/api.ts";
import { type Address, go, link, restore, toEpisodes } from "../address.ts";
import { Answer, Empty } from "../parts/answer.tsx";
import { SignedBar, Status, toneOf } from "../parts/blocks.tsx";
import { Pager } from "../parts/controls.tsx";
import { ErrorBox, Message } from "../parts/message.tsx";
import { useApi } from "../use-api.ts";
import { useKeys } from "../use-keys.ts";
import { Passages } from "./conversation.tsx";

const { number, plural, signed } = format;

/** One try at the task. */
interface Attempt {
  readonly episode: EpisodeView;
  readonly trace?: TraceView | undefined;
}

export function Group({ address }: { address: Address }) {
  const asked = useApi("group", { run: address.run, group: address.group, page: address.attempts });
  const back = address.back ? restore(address.back) : toEpisodes({});
  useKeys({ Escape: () => go(back) });
  return (
    <>
      <div class="bar pinned">
        <a href={link(back)}>← {back.episode ? "Episode" : back.view === "episodes" ? "Episodes" : "Overview"}</a>
      </div>
      <Answer of={asked}>
        {(group) => (group.matched > 0 ? <Attempts group={group} /> : <Empty>No episode of this group is here.</Empty>)}
      </Answer>
    </>
  );
}

/** The messages with which every attempt that has any starts, up to the first reply. */
function sharedPrompt(attempts: readonly Attempt[]): readonly TranscriptEntry[] {
  const [first = [], ...others] = attempts.flatMap(({ trace }) =>
    trace?.passages[0] ? [trace.passages[0].entries] : [],
  );
  const text = (entry: TranscriptEntry | undefined) => JSON.stringify(entry?.message);
  const end = first.findIndex((entry, at) => entry.sampled || others.some((other) => text(other[at]) !== text(entry)));
  return end < 0 ? first : first.slice(0, end);
}

function Attempts({ group }: { group: GroupAnswer }) {
  const { episodes, summary, matched, pageSize } = group;
  const attempts = group.attempts.map(([at, trace]): Attempt => {
    const episode = episodes[at] as EpisodeView;
    return { episode, trace: episode.traces[trace] };
  });
  const prompt = sharedPrompt(attempts);
  // An advantage that was recorded only on tokens is known for the attempts of this page alone.
  const advantages = [...(summary.advantages ?? []), ...attempts.flatMap(({ trace }) => trace?.advantage ?? [])];
  const reach = Math.max(0, ...advantages.map(Math.abs));
  const { env, task, kind, step } = (episodes[0] as EpisodeView).row;
  const facts = [
    env,
    step !== null && `step ${step} (${kind})`,
    plural(summary.attempts, "attempt"),
    summary.attempts > matched && `${matched} in this report`,
    summary.best !== null && `best reward ${number(summary.best)}`,
    summary.mean !== null && `mean reward ${number(summary.mean)}`,
    summary.baseline !== null && `baseline ${number(summary.baseline)}`,
    advantages.length === 0 && "no advantages were recorded",
  ];
  const sameReward =
    kind === "train" && summary.attempts > 1 && summary.best !== null && summary.best === summary.worst;
  return (
    <>
      <div class="bar">
        <h2>Group of task {task ?? "-"}</h2>
        <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
      </div>
      {sameReward && (
        <p class="notice warning">
          {new Set(advantages).size > 1
            ? "These attempts all have the same reward, but their advantages differ: something besides the reward favours some."
            : "These attempts all have the same reward, so none is favoured over another."}
        </p>
      )}
      {prompt.map((entry) => (
        <Message key={entry.node} entry={entry} />
      ))}
      {matched > pageSize && <Pager page={group} noun="attempt" name="attempts" />}
      <div class="attempts">
        {attempts.map((attempt) => (
          <Column
            key={attempt.episode.row.ref + attempt.trace?.title}
            {...attempt}
            shared={prompt.length}
            reach={reach}
          />
        ))}
      </div>
    </>
  );
}

function Column({
  episode: { row, errors, traces },
  trace,
  shared,
  reach,
}: Attempt & { shared: number; reach: number }) {
  const name = [wording.shortId(row.id), traces.length > 1 && trace?.title].filter(Boolean).join(" ");
  const advantage = trace?.advantage;
  const { reward, scores = [], dropped } = trace?.digest ?? {};
  const passages = (trace?.passages ?? []).map((passage, at) =>
    at === 0 ? { ...passage, entries: passage.entries.slice(shared) } : passage,
  );
  const facts = scores.map(([component, score]) => `${component} ${format.short(score)}`);
  return (
    <section class="card" aria-label={name}>
      <header>
        <a class="mono" href={link({ episode: row.ref, trace: trace && String(traces.indexOf(trace) + 1) })}>
          {name}
        </a>
        <Status of={trace?.digest ?? row} />
      </header>
      <div class="bar">
        <span class="grow">
          <span class="muted">reward</span> <b>{number(reward)}</b>
        </span>
        {advantage != null && (
          <span>
            <span class="muted">advantage</span> <b class={toneOf(advantage)}>{signed(advantage)}</b>
          </span>
        )}
      </div>
      {advantage != null && <SignedBar value={advantage} reach={reach} />}
      <p class="muted">{[...facts, ...(dropped == null ? [] : [`dropped: ${dropped}`])].join(" · ")}</p>
      <div class="stack">
        {[...errors.map((error) => ({ title: "Episode error", error })), ...(trace?.errors ?? [])].map((error, at) => (
          <ErrorBox key={at} {...error} />
        ))}
        <Passages passages={passages} message={(entry) => <Message key={entry.node} entry={entry} />} />
      </div>
    </section>
  );
}
