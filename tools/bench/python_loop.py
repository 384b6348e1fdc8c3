"""A plain loop of `json.loads` that works out the main figures and checks nothing.

python_loop.py FILE...
"""

import json
import sys

figures = {"episodes": 0, "reward": 0.0, "failed": 0, "output_tokens": 0}
for path in sys.argv[1:]:
    with open(path, "rb") as lines:
        for record in map(json.loads, lines):
            figures["episodes"] += 1
            figures["failed"] += record.get("ok") is False or bool(record.get("error"))
            figures["reward"] += record.get("reward") or 0
            figures["output_tokens"] += (record.get("token_usage") or {}).get("output_tokens", 0)
            for trace in record.get("traces", ()):
                terms = trace.get("rewards", {}).values()
                figures["reward"] += sum(term["score"] * term.get("weight", 1) for term in terms if term)
                usages = (call.get("usage") for call in trace.get("calls", ()))
                figures["output_tokens"] += sum(usage["completion_tokens"] for usage in usages if usage)
print(json.dumps(figures))
