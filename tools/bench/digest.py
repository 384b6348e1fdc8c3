"""Prints how many rows an exported file has, and for each column a digest of its parsed values in every 13th row.

digest.py FORMAT FILE
"""

import hashlib
import json
import sys
from collections import defaultdict

import pyarrow.parquet as pq

# Shares no factor with the 8 rollouts of a task.
EVERY = 13
JSON_COLUMNS = ("completion", "trajectory", "task", "info", "metrics", "timing")
NEW_DEFAULTS = (("skills", []), ("artifact_max_bytes", 2**25), ("type", "function"))


def parquet_rows(path):
    for batch in pq.ParquetFile(path).iter_batches(batch_size=64):
        yield from batch.drop_columns("created_at").to_pylist()


def parse_cells(row):
    return row | {name: json.loads(row[name]) for name in JSON_COLUMNS}


def without_defaults(value):
    """We keep an episode as it was written, and Python adds the defaults of its newest fields."""
    if isinstance(value, list):
        return [without_defaults(item) for item in value]
    if isinstance(value, dict):
        return {key: without_defaults(item) for key, item in value.items() if (key, item) not in NEW_DEFAULTS}
    return value


def outline(episode):
    """What is compared of the whole episode. Python also adds totals and settings to it, and rounds its logprobs."""
    kept = ("id", "calls", "rewards", "metrics", "info", "timing")
    node = lambda node: [node[key] for key in ("message", "token_ids", "mask")]
    return [
        episode["id"],
        *([*(trace[key] for key in kept), *map(node, trace["nodes"])] for trace in episode["traces"]),
    ]


format, path = sys.argv[1:]
rows, parse = (open(path, "rb"), json.loads) if format == "samples" else (parquet_rows(path), parse_cells)
digests = defaultdict(hashlib.sha256)
count = 0
for count, unparsed in enumerate(rows, 1):
    if count % EVERY == 1:
        row = parse(unparsed)
        row["native_wrapper"] = outline(row["info"].pop("native_wrapper"))
        for name, value in row.items():
            digests[name].update(json.dumps(without_defaults(value), sort_keys=True).encode())
print(json.dumps({"rows": count} | {name: digest.hexdigest()[:12] for name, digest in digests.items()}))
