"""Sums a few fields of a file with DuckDB, checking nothing, and prints what it took. Imports are not counted.

duckdb_stats.py FILE
"""

import json
import sys
import time

import duckdb

TRACES = "STRUCT(ok BOOLEAN, rewards MAP(VARCHAR, STRUCT(score DOUBLE, weight DOUBLE)))[]"
QUERY = f"""
    SELECT count(*), avg(list_sum(list_transform(map_values(traces[1].rewards), lambda r: r.score * r.weight)))
    FROM read_ndjson(?, columns = {{traces: '{TRACES}'}})
"""

start = time.perf_counter()
[(episodes, _)] = duckdb.execute(QUERY, [sys.argv[1]]).fetchall()
print(json.dumps({"seconds": time.perf_counter() - start, "episodes": episodes}))
