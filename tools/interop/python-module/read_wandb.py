"""Prints, as JSON, what W&B's SDK stored in each offline folder under a path."""

import json
import struct
import sys
from pathlib import Path

from wandb.proto.wandb_internal_pb2 import Record

BLOCK, HEADER = 32768, 7
FULL, LAST = 1, 4


def records(path):
    """The file is in LevelDB's log format, after a header of its own."""
    data, at, pending = path.read_bytes(), HEADER, b""
    while at + HEADER <= len(data):
        if BLOCK - at % BLOCK < HEADER:
            at += BLOCK - at % BLOCK
            continue
        _, length, kind = struct.unpack_from("<IHB", data, at)
        pending += data[at + HEADER : at + HEADER + length]
        at += HEADER + length
        if kind in (FULL, LAST):
            yield Record.FromString(pending)
            pending = b""


def values(items):
    return {item.key or ".".join(item.nested_key): json.loads(item.value_json) for item in items}


def read(path):
    run = {"history": [], "summary": {}, "axes": {}, "tables": {}, "kinds": []}
    for record in records(path):
        kind = record.WhichOneof("record_type")
        run["kinds"] = sorted({*run["kinds"], kind})
        if kind == "run":
            info = record.run
            run.update(id=info.run_id, name=info.display_name, project=info.project, host=info.host)
            run["config"] = values(info.config.update)
        elif kind == "history":
            run["history"].append(values(record.history.item))
        elif kind == "summary":
            run["summary"].update(values(record.summary.update))
        elif kind == "metric":
            run["axes"][record.metric.name or record.metric.glob_name] = record.metric.step_metric
        elif kind == "exit":
            run["exit_code"] = record.exit.exit_code
    for key, value in run["summary"].items():
        if isinstance(value, dict) and value.get("_type") == "table-file":
            table = json.loads((path.parent / "files" / value["path"]).read_text())
            run["tables"][key] = [dict(zip(table["columns"], row)) for row in table["data"]]
    return run


print(json.dumps([read(path) for path in sorted(Path(sys.argv[1]).glob("wandb/offline-run-*/*.wandb"))]))
