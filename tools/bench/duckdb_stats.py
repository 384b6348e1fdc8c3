"""Works out the main figures with DuckDB, which reads only the fields that they need and checks nothing.

duckdb_stats.py FILE...
"""

import json
import sys

import duckdb

TRACES = """STRUCT(
    rewards MAP(VARCHAR, STRUCT(score DOUBLE, weight DOUBLE)),
    calls STRUCT(usage STRUCT(completion_tokens BIGINT))[]
)[]"""
QUERY = f"""
    SELECT
        count(*),
        sum(coalesce(reward, list_sum([
            list_sum([r.score * coalesce(r.weight, 1) for r in map_values(t.rewards)]) for t in traces
        ]), 0)),
        count(*) FILTER (ok = false OR error IS NOT NULL),
        sum(coalesce(token_usage.output_tokens, list_sum([
            list_sum([c.usage.completion_tokens for c in t.calls]) for t in traces
        ]), 0))
    FROM read_ndjson(?, columns = {{
        traces: '{TRACES}', ok: 'BOOLEAN', error: 'JSON', reward: 'DOUBLE', token_usage: 'STRUCT(output_tokens DOUBLE)'
    }})
"""

[figures] = duckdb.execute(QUERY, [sys.argv[1:]]).fetchall()
print(json.dumps(dict(zip(("episodes", "reward", "failed", "output_tokens"), figures, strict=True))))
