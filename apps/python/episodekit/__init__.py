"""Read, sum up and deliver the episodes of verifiers and prime-rl.

`episodekit.open` asks questions of saved runs, and `episodekit.Sink` is the base of a destination of your own. The work
is done by the `episodekit` command, which this package carries.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._call import Error, IncompleteError, IncompleteWarning
    from ._runs import Runs, open
    from ._sink import Batch, End, Metrics, Run, Sink, SinkError

__all__ = [
    "Batch",
    "End",
    "Error",
    "IncompleteError",
    "IncompleteWarning",
    "Metrics",
    "Run",
    "Runs",
    "Sink",
    "SinkError",
    "open",
]


def __getattr__(name: str) -> object:
    """Imports a name at its first use, because every start of the command imports this package."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    modules = (import_module(module, __name__) for module in ("._sink", "._call", "._runs"))
    return next(getattr(module, name) for module in modules if hasattr(module, name))


def __dir__() -> list[str]:
    return __all__
