"""Does one job with upstream's own functions, and prints what it took. Imports are not counted.

upstream.py JOB FILE OUT
"""

import gc
import json
import re
import resource
import sys
import time
from collections import Counter
from pathlib import Path

import prime_runs
import pyarrow.parquet  # noqa: F401  (upstream imports it inside its function)
from prime_runs import projection
from prime_runs.metrics import from_episodes
from verifiers.v1.episode import WireEpisode
from verifiers.v1.trace import WireTrace
from verifiers.v1.utils.trace_store import read_episodes

job, file, out = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])

COUNTS = ("num_turns", "num_input_tokens", "num_output_tokens", "num_total_tokens")
STEP = 256


def read():
    return read_episodes(file.parent, WireTrace)


def figures(episodes):
    usage = Counter()
    for episode in episodes:
        if total := episode.usage:
            usage.update(total.model_dump(exclude_none=True))
    return {
        "episodes": len(episodes),
        "traces": sum(len(episode.traces) for episode in episodes),
        **from_episodes(episodes),
        **{name: sum(getattr(episode, name) for episode in episodes) for name in COUNTS},
        "usage": usage,
    }


def tuned_stats():
    gc.disable()
    with file.open("rb") as lines:
        return figures([WireEpisode.model_validate_json(line) for line in lines])


def samples():
    with out.open("w") as lines:
        for sample in projection.build_samples(read()):
            lines.write(json.dumps(sample, ensure_ascii=False, separators=(",", ":")) + "\n")


def training_parquet():
    out.write_bytes(projection.episodes_to_parquet_bytes(read(), "bench", 1))


def push():
    episodes = read()
    first = episodes[0]
    run = prime_runs.init(kind=first.run.type, name="bench", model="example/policy-8b", environments=[first.env.id])
    for start in range(0, len(episodes), STEP):
        run.log_episodes(episodes[start : start + STEP])
    # `finish` would give up after a time, and drop the rest.
    run.flush(timeout=None)
    run.finish(from_episodes(episodes) if first.run.type == "eval" else None)
    assert not run.errors, run.errors


def peak_mib():
    status = Path("/proc/self/status")
    if status.exists():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


JOBS = {
    "stats": lambda: figures(read()),
    "tuned-stats": tuned_stats,
    "samples": samples,
    "training-parquet": training_parquet,
    "push": push,
}

wall, cpu = time.perf_counter(), time.process_time()
outcome = JOBS[job]()
wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
print(json.dumps({"seconds": wall, "cpuSeconds": cpu, "peakMiB": peak_mib(), "outcome": outcome}))
