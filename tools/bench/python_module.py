"""Times the module and a Python sink against what they are measured by. The sides take turns, on an indexed file."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import episodekit
import pandas

# It does the file sink's work, and also parses every episode, as most sinks do.
SINK = """
import os, episodekit

class Appends(episodekit.Sink):
    def write(self, batch):
        assert all(episode["id"] for episode in batch.episodes)
        with open("traces.jsonl", "ab") as file:
            file.write(batch.jsonl)
            os.fsync(file.fileno())
"""

path, runs, only = sys.argv[1], int(sys.argv[2]), sys.argv[3]
home = Path(episodekit.__file__).parent


def command(*args, cwd=None):
    line = [home / "node", home / "command/bin/episodekit.js", *args]
    subprocess.run(
        line, cwd=cwd, check=True, capture_output=True, env={"EPISODEKIT_PYTHON": sys.executable, "HOME": home.parent}
    )


def push(sink):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "appends.py").write_text(SINK)
        command("push", path, "--sink", sink, "--state", "state", cwd=folder)


sides = {
    "stats_command": lambda: command("stats", path, "--json"),
    "stats_method": lambda: episodekit.open(path).stats(),
    "table_to_pandas": lambda: episodekit.open(path).table("traces").to_pandas(),
    "table_by_read_json": lambda: pandas.read_json(path, lines=True),
    "file_sink": lambda: push("file,dir=out"),
    "python_sink": lambda: push("./appends.py"),
}
sides = {name: side for name, side in sides.items() if only in name}
# This builds the index.
if only != "sink":
    command("stats", path, "--json")
if "table_to_pandas" in sides:
    sides["table_to_pandas"]()

seconds = {name: [] for name in sides}
for _ in range(runs):
    for name, side in sides.items():
        start = time.perf_counter()
        side()
        seconds[name].append(time.perf_counter() - start)
print(json.dumps({name: round(statistics.median(times), 3) for name, times in seconds.items()}))
