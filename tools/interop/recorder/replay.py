"""Gives HTTP exchanges to the dialects of verifiers, and prints its nodes and calls beside ours."""

import json
import sys
from typing import cast

from verifiers.v1.dialects.anthropic import AnthropicDialect
from verifiers.v1.dialects.responses import ResponsesDialect
from verifiers.v1.episode import WireEpisode
from verifiers.v1.graph import prepare_turn
from verifiers.v1.trace import Trace

DIALECTS = {"/v1/messages": AnthropicDialect(), "/v1/responses": ResponsesDialect()}


def read_response(dialect, request, text):
    if not request.get("stream"):
        return dialect.parse_response(dialect.validate_response(json.loads(text)))
    parser = dialect.stream_parser()
    for event in text.strip().split("\n\n"):
        parser.feed(f"{event}\n\n".encode())
    return parser.finish()


def summary(trace, calls):
    nodes = [node.model_dump(include={"parent", "tools", "message", "sampled"}) for node in trace.nodes]
    for node in nodes:
        for call in node["message"].get("tool_calls") or []:
            call["arguments"] = json.loads(call["arguments"])
    return {"nodes": nodes, "tools": [tool.model_dump() for tool in trace.tools], "calls": calls}


def call_summary(node, endpoint, sampling, ending):
    return [node, endpoint, sampling.model_dump(), ending.finish_reason, ending.usage.model_dump()]


def compare(episode, exchanges):
    [ours] = WireEpisode.model_validate(episode).traces
    [theirs] = WireEpisode.model_validate(
        episode | {"traces": [episode["traces"][0] | {"nodes": [], "calls": [], "tools": []}]}
    ).traces
    calls = []
    for exchange in exchanges:
        dialect, body = DIALECTS[exchange["path"]], exchange["request"]
        request = dialect.parse_request(body)
        response = read_response(dialect, body, exchange["response"])
        node = prepare_turn(cast(Trace, theirs), request.messages, request.tools).commit(response)
        calls.append(call_summary(node, dialect.upstream_path, dialect.parse_sampling(body), response))
    recorded = [call_summary(call.node, call.endpoint, call.sampling, call) for call in ours.calls]
    return {"ours": summary(ours, recorded), "theirs": summary(theirs, calls)}


with open(sys.argv[1], encoding="utf-8") as file:
    print(json.dumps([compare(**case) for case in json.load(file)]))
