"""Reads a run folder with verifiers' own loaders, and prints what they found."""

import json
import sys
from pathlib import Path

from verifiers.v1.cli.output import saved_config_path
from verifiers.v1.configs.agent import WireAgentConfig
from verifiers.v1.state import State
from verifiers.v1.task import WireTaskData
from verifiers.v1.trace import Trace

try:
    from verifiers.v1.utils.trace_store import read_episodes
except ImportError:  # before 0.4.0
    from verifiers.v1.cli.output import read_episodes

folder = Path(sys.argv[1])
config = saved_config_path(folder)
files = {
    path.parent.relative_to(folder).as_posix(): [
        {
            "id": episode.id,
            "ok": episode.ok,
            "traces": [{"id": trace.id, "reward": trace.reward, "info": trace.info} for trace in episode.traces],
        }
        for episode in read_episodes(path.parent, Trace[WireTaskData, State, WireAgentConfig])
    ]
    for path in folder.rglob("traces.jsonl")
}
print(json.dumps({"config": config and json.loads(config.read_text()), "files": files}))
