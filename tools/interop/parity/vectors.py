"""Writes conformance vectors: episodes as verifiers saves them, and all that it and prime-runs derive from them.

vectors.py OUT               the committed scenarios
vectors.py OUT SEED COUNT    random episodes; this also runs on verifiers 0.3.1, which has no Parquet
"""

import json
import sys
from datetime import datetime, timezone
from pathlib import Path

import verifiers
from random_episodes import random_cases
from scenarios import read_jsonl, vector_cases
from verifiers.v1.episode import WireEpisode

NEWEST = not verifiers.__version__.startswith("0.3")
if NEWEST:
    import pyarrow as pa
    import pyarrow.parquet as pq
    from prime_runs import projection
    from prime_runs.metrics import from_episodes
    from verifiers.v1.task import task_key
    from verifiers.v1.utils.trace_store import TRACES_FILE, write_episode
else:
    from verifiers.v1.cli.output import TRACES_FILE, write_episode
    from verifiers.v1.utils import platform as projection

    def from_episodes(episodes):
        return projection.run_metrics(episodes, [trace for episode in episodes for trace in episode.traces])


CREATED_AT = datetime(2026, 8, 21, 12, tzinfo=timezone.utc)


def compact(value):
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def tokens(subject):
    return {name: getattr(subject, name) for name in ("num_input_tokens", "num_output_tokens", "num_total_tokens")}


def counts(subject):
    usage = subject.usage and subject.usage.model_dump(exclude_none=True)
    return {"num_turns": subject.num_turns, **tokens(subject), "usage": usage}


def positions(items, within):
    return [next(index for index, other in enumerate(within) if other is item) for item in items]


def describe_branch(branch, trace):
    untrainable = {} if getattr(branch, "trainable", True) else {"trainable": False}
    return {"nodes": positions(branch.nodes, trace.nodes), **tokens(branch), **untrainable}


def expected(name, episode):
    traces = episode.traces
    error_type = lambda subject: subject.last_error and subject.last_error.type
    return {
        "case": name,
        "aggregates": {
            "episode_id": episode.id,
            "env_id": episode.env.id,
            "ok": episode.ok,
            "num_traces": len(traces),
            "rewards": [trace.reward for trace in traces],
            **counts(episode),
            "agent_seconds": [trace.timing.agent.duration for trace in traces],
            "last_error_type": error_type(episode),
            "trace_error_types": [error_type(trace) for trace in traces],
            "final_text": traces[-1].last_reply if traces else None,
        },
        "details": {
            "by_agent": [[name, positions(group, traces)] for name, group in episode.by_agent.items()],
            "traces": [
                {
                    "is_truncated": trace.is_truncated,
                    **counts(trace),
                    "branches": [describe_branch(branch, trace) for branch in trace.branches],
                }
                for trace in traces
            ],
        },
    }


def size_limit(name, episode):
    """How long a pad in the first trace's `info` may be while the episode is still one row."""
    episode = episode.model_copy(deep=True)

    def rows_with_pad(size):
        episode.traces[0].info["pad"] = "x" * size
        return projection.build_samples([episode])

    room = projection.MAX_SAMPLES_PAYLOAD_BYTES - projection.ENVELOPE_BYTES - projection.json_bytes(rows_with_pad(0)[0])
    assert len(rows_with_pad(room)) == 1
    keys = ("sample_id", "episode_id", "example_id", "rollout_number", "agent")
    over = [{key: row[key] for key in keys} for row in rows_with_pad(room + 1)]
    return {"case": name, "trace": 0, "max_pad_bytes": room, "rows_when_over": over}


def write_training_rows(path, episodes):
    table = pq.read_table(pa.BufferReader(projection.episodes_to_parquet_bytes(episodes, "run-1", 10)))
    field = table.schema.field("created_at")
    times = pa.array([CREATED_AT] * table.num_rows, field.type)
    pq.write_table(table.set_column(table.schema.get_field_index(field.name), field, times), path)


def rehashed(record):
    """Loading a task of 0.3.1 adds the newer defaults to its data, so the hash that it came with no longer fits."""
    episode = WireEpisode.model_validate(record)
    for holder, loaded in zip([record, *record["traces"]], [episode, *episode.traces]):
        if holder["task"].get("hash"):
            holder["task"]["hash"] = task_key(loaded.task.data.model_dump(mode="json", exclude_none=True))
    return record


def main(out, *random_args):
    out = Path(out)
    out.mkdir(parents=True, exist_ok=True)
    cases = (
        random_cases(*map(int, random_args))
        if random_args
        else [(name, rehashed(record)) for name, record in vector_cases()]
    )
    for _, record in cases:
        write_episode(out, WireEpisode.model_validate(record))
    saved = (out / TRACES_FILE).replace(out / "episodes.jsonl")

    # Everything is derived from what was saved, as it is for whoever reads the file.
    episodes = [WireEpisode.model_validate(record) for record in read_jsonl(saved)]
    named = dict(zip((name for name, _ in cases), episodes))
    write_lines = lambda name, rows: (out / name).write_text("".join(compact(row) + "\n" for row in rows))
    write_json = lambda name, value: (out / name).write_text(json.dumps(value, indent=2) + "\n")

    write_lines("expected.jsonl", (expected(name, episode) for name, episode in named.items()))
    write_lines("samples.jsonl", projection.build_samples(episodes))
    write_json("run-metrics.json", from_episodes(episodes))
    if NEWEST:
        write_training_rows(out / "training-rows.parquet", episodes)
    if not random_args:
        write_json("size-limit.json", size_limit("fixed-judge-first", named["fixed-judge-first"]))


main(*sys.argv[1:])
