"""Prints, as JSON, a table's column types and rows as another library reads them.

read_table.py pyarrow|duckdb|pandas FILE...
"""

import json
import sys


def with_pyarrow(path):
    import pyarrow.parquet as pq

    table = pq.read_table(path)
    types = [[field.name, f"{field.type}{'' if field.nullable else ' not null'}"] for field in table.schema]
    group = pq.read_metadata(path).row_group(0)
    codecs = sorted({group.column(index).compression for index in range(group.num_columns)})
    rows = table.to_pylist()
    # `repr` tells 1.0 from 1 and keeps big integers and key order, while ignoring spacing and escapes.
    for row in rows:
        for name in row.keys() & {"completion", "trajectory", "task", "info", "metrics", "timing"}:
            row[name] = json.loads(row[name] or "null")
    return {
        "types": types,
        "codecs": codecs,
        "rows": [{name: ascii(cell) for name, cell in row.items()} for row in rows],
    }


def with_duckdb(path):
    import duckdb

    relation = duckdb.read_csv(path, allow_quoted_nulls=False) if path.endswith(".csv") else duckdb.read_parquet(path)
    types = [[name, str(type)] for name, type in zip(relation.columns, relation.types)]
    return {"types": types, "rows": relation.arrow().read_all().to_pylist()}


def with_pandas(path):
    import pandas

    frame = pandas.read_csv(path) if path.endswith(".csv") else pandas.read_parquet(path)
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return {"types": [[name, str(type)] for name, type in frame.dtypes.items()], "rows": rows}


read = {"pyarrow": with_pyarrow, "duckdb": with_duckdb, "pandas": with_pandas}[sys.argv[1]]
json.dump([read(path) for path in sys.argv[2:]], sys.stdout, default=lambda time: time.timestamp())
