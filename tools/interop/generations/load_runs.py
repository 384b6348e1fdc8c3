"""Loads each subfolder's traces.jsonl with verifiers' own reader, and prints its figures or its refusal."""

import json
import sys
from pathlib import Path

from figures import stable_figures, token_figures
from verifiers.v1.trace import WireTrace
from verifiers.v1.utils.trace_store import read_episodes


def load(folder):
    try:
        episodes = read_episodes(folder, WireTrace)
    except Exception as error:
        return str(error)[:2000]
    return [
        {
            "id": episode.id,
            "env": episode.env.id,
            "ok": episode.ok,
            "traces": [stable_figures(trace) | token_figures(trace) for trace in episode.traces],
        }
        for episode in episodes
    ]


print(json.dumps({folder.name: load(folder) for folder in Path(sys.argv[1]).iterdir()}))
