"""Writes a run with the classes and the writer of the installed release, and prints that release's figures.

There is a trace for each kind of sandbox, since their settings are what changed most between releases.
"""

import json
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from figures import stable_figures
from verifiers.v1 import runtimes, types
from verifiers.v1 import trace as model
from verifiers.v1.graph import MessageNode
from verifiers.v1.task import WireTaskData

RELEASE = tuple(map(int, version("verifiers").split(".")))
HAS_EPISODES = RELEASE >= (0, 3)
writer = import_module("verifiers.v1.utils.trace_store" if RELEASE >= (0, 4) else "verifiers.v1.cli.output")
projection = import_module(
    "prime_runs.projection"
    if RELEASE >= (0, 4)
    else "verifiers.v1.utils.platform"
    if HAS_EPISODES
    else "verifiers.v1.push"
)


def members(union):
    return get_args(get_args(union)[0])


def agent_fields(index, config, info):
    if HAS_EPISODES:
        from verifiers.v1.configs.agent import WireAgentConfig

        client = {"type": "train", "renderer": {"name": "qwen3"}} if index % 2 else {"type": "eval"}
        settings = WireAgentConfig(
            harness={"id": "bash"}, runtime=config(), model="tiny", client=client, sampling={"top_k": 5}
        )
        return {"agent": model.AgentInfo[WireAgentConfig](config=settings, runtime=info(id="box"))}
    if RELEASE == (0, 2, 0):
        return {"runtime": info(id="box")}
    from verifiers.v1.harness import HarnessConfig

    return {"runtime": info(id="box"), "agent": model.AgentInfo(model="tiny", harness=HarnessConfig(runtime=config()))}


def say(trace, parent, message, prompt_tokens=None):
    """Adds a message. One with a count is a sampled reply."""
    sampled = prompt_tokens is not None
    call = {}
    if sampled:
        usage = types.Usage(prompt_tokens=prompt_tokens, completion_tokens=7, cached_input_tokens=3, cost=0.25)
        call = {"usage": usage, "finish_reason": "stop"}
    if sampled and RELEASE > (0, 2, 0):
        trace.calls.append(model.ModelCall(node=len(trace.nodes), **call))
        call = {}
    trace.nodes.append(MessageNode(parent=parent, message=message, sampled=sampled, **call))
    return len(trace.nodes) - 1


def make_trace(index, config, info):
    data = WireTaskData(idx=index, prompt="Add 2 and 3 \N{ABACUS}", answer=5.0, seed=2**63 + 1)
    trace = model.WireTrace(task={"type": "Sum", "data": data}, **agent_fields(index, config, info))
    if "run" in model.Trace.model_fields:
        trace.run = model.EvalRunInfo(id="run-1")

    question = say(trace, None, types.UserMessage(content=data.prompt))
    call = types.ToolCall(id="c", name="add", arguments='{"a": 2')
    asked = say(trace, question, types.AssistantMessage(tool_calls=[call]), 20)
    answered = say(trace, asked, types.ToolMessage(tool_call_id="c", content="5"))
    say(trace, answered, types.AssistantMessage(content=" 5\n"), 40)
    if index % 2:
        summary = say(trace, question, types.UserMessage(content="In words?"))
        say(trace, summary, types.AssistantMessage(content="five"), 30)

    span = trace.timing.agent if HAS_EPISODES else trace.timing.generation
    span.start, span.end = 100.0, 102.5 + index
    trace.record_reward("correct", 1.0, 0.1)
    trace.record_reward("brief", 0.7, 0.3 * index)
    trace.metrics["length"] = 3.0
    trace.is_completed = True
    if index == 2:
        trace.errors.append(model.Error(type="SandboxError", message="gone"))
    elif HAS_EPISODES:
        trace.ok = True
    return trace


def write(folder, trace):
    if not HAS_EPISODES:
        return writer.write_trace(folder, trace)
    from verifiers.v1.episode import WireEpisode

    task = {"task": trace.task} if "task" in WireEpisode.model_fields else {}
    writer.write_episode(folder, WireEpisode(env={"id": "sums"}, ok=trace.ok, traces=[trace], **task))


sandboxes = zip(members(runtimes.RuntimeConfig), members(runtimes.RuntimeInfo))
traces = [make_trace(index, config, info) for index, (config, info) in enumerate(sandboxes)]
for trace in traces:
    write(Path(sys.argv[1]), trace)
Path(sys.argv[2]).write_text("".join(json.dumps(projection.trace_to_sample(trace)) + "\n" for trace in traces))
print(json.dumps([stable_figures(trace) for trace in traces]))
