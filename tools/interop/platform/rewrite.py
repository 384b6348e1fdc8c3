"""Saves a run again as the newest verifiers would, so that its SDK and we start from the same records.

rewrite.py SOURCE OUT    writes OUT/eval/traces.jsonl, and OUT/train/traces.jsonl as step 10 of a training run
"""

import json
import sys
from pathlib import Path

from verifiers.v1.episode import WireEpisode
from verifiers.v1.utils.trace_store import write_episode

source, out = map(Path, sys.argv[1:])
for kind in ("eval", "train"):
    (out / kind).mkdir()
    for line in source.read_bytes().splitlines():
        record = json.loads(line)
        for trace in record["traces"]:
            # Its shape has changed since the sample run was written.
            del trace["agent"]["config"]["retries"]
        if kind == "train":
            record["run"] = {"type": "train", "id": "local", "work": {"type": "train", "step": 10}}
            for trace in record["traces"]:
                trace["info"]["advantage"] = 0.5
        write_episode(out / kind, WireEpisode.model_validate(record))
