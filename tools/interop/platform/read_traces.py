"""Prints what prime-traces reads of a run: each episode with its traces' ids, and one whole trace.

read_traces.py RUN_ID
"""

import json
import sys

from prime_traces import TracesClient

client = TracesClient()
episodes, cursor = {}, None
while True:
    page = client.list_episodes(run_id=sys.argv[1], limit=5, cursor=cursor)
    for episode in page.items:
        traces = client.list_episode_traces(episode.episode_id).items
        assert client.get_episode(episode.episode_id).traces.trace_count == len(traces)
        episodes[episode.episode_id] = sorted(trace.trace_id for trace in traces)
    cursor = page.next_cursor
    if cursor is None:
        break

newest = client.list(run_id=sys.argv[1]).items[0]
print(json.dumps({"episodes": episodes, "newest": json.loads(client.get_raw(newest.trace_id))}))
