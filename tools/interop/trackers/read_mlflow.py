"""Reads experiments with MLflow's own client, and prints their runs and traces."""

import json
import sys
from typing import Any

from mlflow import MlflowClient
from mlflow.entities import Run, Trace, ViewType

client = MlflowClient(sys.argv[1])


def describe_trace(trace: Trace) -> dict[str, Any]:
    [root] = [span for span in trace.data.spans if span.parent_id is None]
    return {
        "episode": root.get_attribute("episodekit.episode.id"),
        "state": trace.info.state.value,
        "tags": trace.info.tags,
        "tokens": (trace.info.token_usage or {}).get("total_tokens", 0),
        "cost": (trace.info.cost or {}).get("total_cost"),
        "request": root.inputs,
        "response": root.outputs,
        "spans": [span.span_type for span in trace.data.spans],
    }


def describe_run(run: Run) -> dict[str, Any]:
    run_id = run.info.run_id
    linked = client.search_traces(locations=[run.info.experiment_id], run_id=run_id, include_spans=False)
    return {
        "name": run.info.run_name,
        "status": run.info.status,
        "params": run.data.params,
        "metrics": {
            key: sorted([point.step, point.value] for point in client.get_metric_history(run_id, key))
            for key in run.data.metrics
        },
        "linked": [trace.info.tags["episode_id"] for trace in linked],
    }


def describe_experiment(name: str) -> dict[str, Any]:
    experiment = client.get_experiment_by_name(name)
    assert experiment, f"there is no experiment {name}"
    ids = [experiment.experiment_id]
    return {
        "runs": [describe_run(run) for run in client.search_runs(ids, run_view_type=ViewType.ALL)],
        "traces": [describe_trace(trace) for trace in client.search_traces(locations=ids)],
    }


print(json.dumps([describe_experiment(name) for name in sys.argv[2:]]))
