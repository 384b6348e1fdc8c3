import type { TranscriptEntry } from "@episodekit/aggregates";
import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import type { EpisodeView, TraceView } from "../../src/api.ts";
import { type Address, go, link, pick, toEpisodes } from "../address.ts";
import { Answer, Empty } from "../parts/answer.tsx";
import { SignedBar, Status, toneOf } from "../parts/blocks.tsx";
import { ErrorBox, Message } from "../parts/message.tsx";
import { useApi } from "../use-api.ts";
import { useKeys } from "../use-keys.ts";
import { Passages } from "./conversation.tsx";

const { number, plural, signed } = format;

/** One try at the task. An episode has one for each trainable trace, and one even if it has no trace. */
interface Attempt {
  readonly episode: EpisodeView;
  readonly trace?: TraceView;
}

export function Group({ address }: { address: Address }) {
  const asked = useApi("group", pick(address, ["run", "group"]));
  useKeys({ Escape: () => go(toEpisodes({})) });
  return (
    <>
      <div class="bar pinned">
        <a href={link(toEpisodes({}))}>← Episodes</a>
      </div>
      <Answer of={asked}>
        {({ episodes, size }) =>
          episodes.length > 0 ? (
            <Attempts episodes={episodes} size={size} />
          ) : (
            <Empty>No episode of this group is here.</Empty>
          )
        }
      </Answer>
    </>
  );
}

function attemptsOf(episode: EpisodeView): Attempt[] {
  const trainable = episode.traces.filter(({ digest }) => digest.trainable);
  const traces = trainable.length > 0 ? trainable : episode.traces;
  return traces.length > 0 ? traces.map((trace) => ({ episode, trace })) : [{ episode }];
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

function Attempts({ episodes, size }: { episodes: readonly EpisodeView[]; size: number }) {
  const reward = ({ trace }: Attempt) => trace?.digest.reward ?? -Number.MAX_VALUE;
  const attempts = episodes.flatMap(attemptsOf).sort((a, b) => reward(b) - reward(a));
  const prompt = sharedPrompt(attempts);
  const digests = attempts.flatMap(({ trace }) => (trace && trace.digest.dropped == null ? [trace.digest] : []));
  const rewards = digests.map((digest) => digest.reward);
  const advantages = attempts.flatMap(({ trace }) => trace?.advantage ?? []);
  const reach = Math.max(0, ...advantages.map(Math.abs));
  const { env, task, kind, step } = (episodes[0] as EpisodeView).row;
  const facts = [
    env,
    step !== null && `step ${step} (${kind})`,
    `${plural(attempts.length, "attempt")}, best first`,
    size > episodes.length && `from the first ${episodes.length} of ${plural(size, "episode")}`,
    rewards.length > 0 && `mean reward ${number(rewards.reduce((sum, value) => sum + value) / rewards.length)}`,
    advantages.length === 0 && "no advantages were recorded",
  ];
  return (
    <>
      <div class="bar">
        <h2>Group of task {task ?? "-"}</h2>
        <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
      </div>
      {kind === "train" && rewards.length > 1 && new Set(rewards).size === 1 && (
        <p class="notice warning">These attempts all have the same reward, so none is favoured over another.</p>
      )}
      {prompt.map((entry) => (
        <Message key={entry.node} entry={entry} />
      ))}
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
