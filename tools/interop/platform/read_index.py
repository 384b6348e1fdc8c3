"""Prints what prime-traces reads of one trace from the index: its nodes' roles, and its calls' models."""

import json
import sys

from prime_traces import TracesClient

client = TracesClient()
roles = [node.message.role for node in client.list_nodes(sys.argv[1]).items]
models = [call.model for call in client.list_calls(sys.argv[1]).items]
print(json.dumps({"roles": roles, "models": models}))
