"""Uploads a saved run with prime-runs, as verifiers and prime-rl do, and prints what the SDK says of it.

upload.py SETTINGS    JSON: `files`, `kind`, `route`, and optionally `batch` and `status`
"""

import json
import sys
from pathlib import Path

import prime_runs
from verifiers.v1.episode import WireEpisode

settings = json.loads(sys.argv[1])
lines = [line for file in settings["files"] for line in Path(file).read_bytes().split(b"\n") if line]
episodes = [WireEpisode.model_validate_json(line) for line in lines]
training = settings["kind"] == "train"

try:
    run = prime_runs.init(
        kind=settings["kind"],
        name="interop",
        model="tiny",
        environments=["sums"],
        framework="verifiers",
        config={"model": "tiny", "num_examples": 6, "rollouts_per_example": 2},
        traces_opt_out=settings["route"] == "legacy",
    )
except prime_runs.APIError as error:
    # verifiers goes on without a run.
    print(json.dumps({"errors": [f"init: {error}"]}))
    sys.exit()

batch = settings.get("batch", len(episodes))
for start in range(0, len(episodes), batch):
    run.log_episodes(episodes[start : start + batch])
    # Else the SDK merges whatever is waiting into one request.
    run.flush(timeout=None)
if training:
    run.log_metrics({"loss": 0.25, "_timestamp": 1700.5}, step=10)

status = settings.get("status", "completed")
summary = None if training else prime_runs.metrics.from_episodes(episodes)
run.finish(summary, status=status, error=None if status == "completed" else "stopped by hand")
print(json.dumps({"id": run.id, "url": run.url, "errors": run.errors}))
