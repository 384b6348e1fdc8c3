"""Runs commands of the prime CLI in one process, and prints what each of them printed.

run_prime.py '[["eval", "list"], ...]'
"""

import json
import sys

from prime_cli.main import app
from typer.testing import CliRunner


def run(args: list[str]) -> str:
    result = CliRunner().invoke(app, args)
    if result.exit_code != 0:
        sys.exit(f"prime {' '.join(args)}: {result.output} {result.exception!r}")
    return result.stdout


print(json.dumps([run(args) for args in json.loads(sys.argv[1])]))
