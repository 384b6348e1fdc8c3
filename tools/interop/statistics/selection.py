"""Prints the keys of the tasks that vf-eval would run, given its arguments."""

import json
import sys

from pydantic_config import cli
from verifiers.v1.cli.resolve import narrow_config, with_positional_taskset
from verifiers.v1.configs.cli.eval import EvalConfig
from verifiers.v1.utils.loaders import load_taskset


def selected(arguments: list[str]) -> list[str]:
    arguments = with_positional_taskset(arguments)
    config = cli(narrow_config(EvalConfig, arguments), args=arguments)
    return [task.key for task in load_taskset(config.env.taskset).select(config.select)]


print(json.dumps([selected(arguments) for arguments in json.loads(sys.argv[1])]))
