"""Loads each episode of a file with verifiers, and prints the figures that it derives."""

import json
import sys

from verifiers.v1.episode import WireEpisode


def figures(trace):
    return {
        "agent": trace.agent.name,
        "ok": trace.ok,
        "reward": trace.reward,
        "turns": trace.num_turns,
        "branches": len(trace.branches),
        "input": trace.num_input_tokens,
        "output": trace.num_output_tokens,
        "total": trace.num_total_tokens,
        "truncated": trace.is_truncated,
        "reply": trace.last_reply,
        "usage": trace.usage and trace.usage.model_dump(exclude_none=True),
    }


with open(sys.argv[1], encoding="utf-8") as lines:
    print(json.dumps([[figures(trace) for trace in WireEpisode.model_validate_json(line).traces] for line in lines]))
