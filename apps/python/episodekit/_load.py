"""Finds the sink in a user's file, and checks options against its `__init__`."""

from __future__ import annotations

import importlib.util
import inspect
import re
import sys
from pathlib import Path
from typing import Any

from ._sink import Sink, SinkError

# The host offers an option as text first, and then as JSON if the text is refused.
JSON_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "int": ((int,), "a whole number"),
    "float": ((int, float), "a number"),
    "bool": ((bool,), "true or false"),
    "list": ((list,), "a JSON list"),
    "dict": ((dict,), "a JSON object"),
}


def load_sink(path: Path) -> type[Sink]:
    """Imports a file, with its folder on the path as for a script, and returns the one sink that it defines."""
    spec = importlib.util.spec_from_file_location("__sink__", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(path.parent))
    spec.loader.exec_module(module)

    sinks = {value for value in vars(module).values() if isinstance(value, type) and issubclass(value, Sink)} - {Sink}
    leaves = [sink for sink in sinks if not any(sink in other.__mro__[1:] for other in sinks)]
    if len(leaves) != 1:
        found = " and ".join(sorted(sink.__name__ for sink in leaves)) or "none"
        raise SinkError("fatal", f"{path} must hold one subclass of episodekit.Sink, and has {found}")
    [sink] = leaves
    if not overrides(sink, "write"):
        raise SinkError("fatal", f"{sink.__name__} needs a method write(self, batch)")
    return sink


def overrides(sink: type[Sink], method: str) -> bool:
    return getattr(sink, method) is not getattr(Sink, method)


def option_problems(sink: type[Sink], options: dict[str, Any]) -> list[dict[str, str]]:
    """Every option that is unknown, missing or of the wrong type."""
    parameters = inspect.signature(sink).parameters.values()
    named = {each.name: each for each in parameters if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)}
    problems = {}
    if not any(each.kind is each.VAR_KEYWORD for each in parameters):
        known = f"The sink takes {', '.join(named) or 'none'}"
        problems = {name: f"unknown option. {known}" for name in options if name not in named}
    for name, parameter in named.items():
        if name not in options:
            if parameter.default is parameter.empty:
                problems[name] = "this option is required"
        elif expected := JSON_TYPES.get(type_name(parameter)):
            types, description = expected
            if type(options[name]) not in types and options[name] is not parameter.default:
                problems[name] = f"expected {description}"
    return [{"option": name, "message": message} for name, message in problems.items()]


def type_name(parameter: inspect.Parameter) -> str:
    """The name of a parameter's annotation, such as `list` for `list[str] | None`, or else of its default's type."""
    annotation = type(parameter.default) if parameter.annotation is parameter.empty else parameter.annotation
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    match = re.fullmatch(r"(?:Optional\[)?(\w+)(?:\[.*\])?\]?(?: \| None)?", text.replace("typing.", ""))
    return match[1].lower() if match else ""
