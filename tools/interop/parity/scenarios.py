"""The scenarios of the vectors: those of 0.3.1, then one for each thing that 0.4.0 added or changed."""

import hashlib
import json
from pathlib import Path

EARLIER = Path(__file__).parents[2] / "testkit/fixtures/conformance/episode-0.3.1"
START = 1_790_000_000.0


def read_jsonl(path):
    # Not `splitlines`, which also splits at U+2028.
    return [json.loads(line) for line in path.read_bytes().split(b"\n") if line]


def node(parent, role, content, **fields):
    message = {"role": role, "content": content, **fields.pop("message", {})}
    return {"parent": parent, "message": message, "sampled": role == "assistant", "timestamp": START, **fields}


def call(index, prompt, completion, **fields):
    return {"node": index, "usage": {"prompt_tokens": prompt, "completion_tokens": completion}, **fields}


def case(name, nodes, calls, data=None, episode=None, **fields):
    digest = hashlib.sha256(name.encode()).hexdigest()
    task = {
        "type": "QuizTask",
        "data": {"idx": int(digest[:2], 16) + 100, "prompt": "When is high tide?", **(data or {})},
    }
    trace = {
        "id": digest[32:],
        "verifiers": {"version": "0.4.0"},
        "task": task,
        "agent": {"config": {"model": "acme/wren-4b", "runtime": {"type": "subprocess"}}},
        "nodes": nodes,
        "calls": calls,
        "rewards": {"correct": {"score": 1}},
        "is_completed": True,
        "ok": True,
        "stop_condition": "agent_completed",
        "timing": {"start": START, "agent": {"start": START, "end": START + 2.5}},
        **fields,
    }
    return name, {
        "id": digest[:32],
        "env": {"id": "harbour-quiz"},
        "task": task,
        "ok": trace["ok"],
        "traces": [trace],
        **(episode or {}),
    }


def new_cases():
    question = node(None, "user", "When is high tide?")
    chat, calls = [question, node(0, "assistant", "At two.")], [call(1, 20, 4)]
    attempt = {"semantic_parents": [{"node": 1, "type": "compaction_attempt"}]}
    tools = [{"name": "table", "namespace": "tides"}, {"type": "custom", "name": "shell", "format": {"type": "text"}}]
    tool_calls = [
        {"id": "c1", "name": "table", "namespace": "tides", "arguments": "{}"},
        {"id": "c2", "type": "custom", "name": "shell", "arguments": "date"},
    ]
    floats = [-0.123456789, -0.00004]
    streams = dict.fromkeys(["logprobs", "advantages", "trainer_logprobs", "entropies"], floats)
    timeout = {"type": "TimeoutError", "message": "the environment ran out of time"}
    return [
        case("context-length-is-not-truncation", chat, calls, stop_condition="context_length"),
        case("compaction-failed", chat, calls, stop_condition="compaction_failed"),
        case(
            "compaction-abandoned-then-accepted",
            [
                *chat,
                node(1, "assistant", "A summary, cut", **attempt),
                node(1, "assistant", "A summary.", **attempt),
                node(None, "user", "A summary."),
                node(4, "assistant", "At two.", semantic_parents=[{"node": 3, "type": "compaction"}]),
            ],
            [*calls, call(2, 30, 9), call(3, 30, 5), call(5, 8, 4)],
        ),
        case("root-reply", chat, [call(1, 20, 4, acp={"request_id": "r1"})], root_reply=" At 14:00.\n"),
        case(
            "namespaced-and-custom-tools",
            [{**question, "tools": tools}, node(0, "assistant", None, message={"tool_calls": tool_calls})],
            calls,
            tools=tools,
        ),
        case(
            "rounded-token-floats",
            [
                question,
                node(0, "assistant", "2", token_ids=[7, 8], mask=[True, True], loss_weights={"rl": floats}, **streams),
            ],
            calls,
            mm_token_type_id_map={"151655": 1},
            info={"advantage": 0.25},
        ),
        case("agent-timeout", chat, calls, is_timeout=True, stop_condition="agent_timeout"),
        case("episode-timeout", [], [], episode={"ok": False, "is_timeout": True, "errors": [timeout], "traces": []}),
        case(
            "typed-error",
            chat,
            calls,
            ok=False,
            stop_condition="sandbox_error",
            errors=[{"type": "SandboxError", "message": "gone"}],
        ),
        case(
            "later-task-fields", chat, calls, data={"id": "tide-7", "agent_user": "guest", "artifact_max_bytes": 1024}
        ),
    ]


def without_retired_settings(record):
    """0.4.0 refuses a record of 0.3.1 whose agent has one of these, and every agent has the first two."""
    for trace in record["traces"]:
        agent = trace["agent"]
        for settings in (agent["config"]["retries"], agent["config"]["runtime"], agent.get("runtime", {})):
            for name in ("include", "exclude", "vm", "guaranteed"):
                settings.pop(name, None)
    return record


def vector_cases():
    names = [line["case"] for line in read_jsonl(EARLIER / "expected.jsonl")]
    return [*zip(names, map(without_retired_settings, read_jsonl(EARLIER / "episodes.jsonl"))), *new_cases()]
