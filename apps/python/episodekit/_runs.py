"""`episodekit.open`: the command's questions as methods."""

from __future__ import annotations

import builtins
import json
import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, Union

from ._call import Call, IncompleteError, IncompleteWarning, flag_value

if TYPE_CHECKING:
    import pyarrow

PathLike = Union[str, "os.PathLike[str]"]
Texts = Union[str, Iterable[str]]
Json = dict[str, Any]

# An episode must meet all of these, so a later value adds to an earlier one. Any other keyword replaces it.
CUMULATIVE = ("where", "text", "error", "labels")


def open(
    *paths: PathLike | Iterable[PathLike],
    where: Texts | None = None,
    text: Texts | None = None,
    error: Texts | None = None,
    failed: bool | None = None,
    truncated: bool | None = None,
    min_reward: float | None = None,
    max_reward: float | None = None,
    envs: Texts | None = None,
    agents: Texts | None = None,
    tasks: str | int | Iterable[str | int] | None = None,
    steps: str | int | Iterable[str | int] | None = None,
    kind: Literal["train", "eval"] | None = None,
    labels: PathLike | Iterable[PathLike] | None = None,
    **flags: Any,
) -> Runs:
    """Opens files, run folders or trees of runs. Nothing is read until you ask a question.

    Each keyword is the command's flag of that name, and applies to every question: `min_reward=1` is `--min-reward 1`,
    a list repeats the flag, and `truncated=False` is `--no-truncated`. `episodekit stats --help` describes them.

        runs = episodekit.open("outputs", where="turns>20")
        runs.stats(by="env")
    """
    flags.update(where=where, text=text, error=error, failed=failed, truncated=truncated, envs=envs, agents=agents)
    flags.update(min_reward=min_reward, max_reward=max_reward, tasks=tasks, steps=steps, kind=kind, labels=labels)
    names = [os.path.expanduser(name) for path in paths for name in texts(path)]
    if not names:
        raise ValueError("Name at least one file or folder.")
    return Runs(names, merge({}, flags), os.getcwd())


class Runs:
    """Saved runs, and the filters on them. `episodekit.open` makes one.

    Each method starts the command of its name, takes any of that command's flags as keywords, and returns what its
    `--json` prints. A failure raises `episodekit.Error`. Lines that cannot be read give an `IncompleteWarning`.
    """

    def __init__(self, paths: Sequence[str], flags: Json, folder: str) -> None:
        self._paths = paths
        self._flags = flags
        self._folder = folder

    def filter(self, **flags: Any) -> Runs:
        """The same runs with more of `open`'s keywords.

        `where`, `text`, `error` and `labels` add to the earlier ones. Any other keyword replaces its earlier value.
        """
        return Runs(self._paths, merge(self._flags, flags), self._folder)

    def stats(self, *, by: Texts | None = None, pass_threshold: float | None = None, **flags: Any) -> Json:
        """Sums up the runs: reward, pass@k, errors, tokens, cost and time. `by` breaks the figures down by fields."""
        return self._ask("stats", {"by": by, "pass_threshold": pass_threshold, **flags})

    def list(self, *, sort: str | None = None, limit: int | None = None, **flags: Any) -> builtins.list[Json]:
        """A short row for each episode. `sort="-reward"` puts the highest first."""
        return self._ask("list", {"sort": sort, "limit": limit, **flags}, lines=True)

    def show(self, id: str | None = None, **flags: Any) -> Json:
        """The whole episode with this id, or start of one. Without an id, the first that the filters keep."""
        return self._ask("show", flags, operands=[self._only_path(), *([] if id is None else [id])])

    def tasks(self, *, solved: Texts | None = None, **flags: Any) -> Json:
        """Each task, and whether it was solved `always`, `sometimes` or `never`."""
        return self._ask("tasks", {"solved": solved, **flags})

    def rank(self, *, by: str | None = None, **flags: Any) -> Json:
        """A leaderboard, best first: a row for each run, or for each value of a field such as `model`."""
        return self._ask("rank", {"by": by, **flags})

    def compare(self, other: Runs | PathLike | None = None, **flags: Any) -> Json:
        """Whether the other run did better than this one, task by task. This one's filters apply to both.

        Without another run, give `steps_a` and `steps_b`. With `fail_if_worse`, a worse run raises `IncompleteError`.
        """
        if other is None:
            return self._ask("compare", flags)
        other = other if isinstance(other, Runs) else open(other)
        if other._flags not in ({}, self._flags):
            raise ValueError("compare applies the same filters to both runs. Give them to compare itself.")
        return self._ask("compare", flags, operands=[self._only_path(), other._only_path()])

    def diagnose(self, **flags: Any) -> Json:
        """Signs that a run is going wrong, in `findings`. With `fail_on_findings`, any raises `IncompleteError`."""
        return self._ask("diagnose", flags)

    def validate(self, **flags: Any) -> Json:
        """Every line that cannot be read, and the generations and unknown fields of the rest. No filter applies."""
        with Call("validate", self._operands(), {**flags, "json": True}) as call:
            output = call.stdout.read()
            call.finish()
        return json.loads(output)

    def table(
        self, name: Literal["episodes", "traces", "values", "errors"] = "episodes", **flags: Any
    ) -> pyarrow.Table:
        """One of the runs' tables, as Arrow. pandas, Polars and DuckDB take it as it is."""
        try:
            import pyarrow.ipc
        except ImportError as cause:
            raise ImportError("Tables need pyarrow. Run: pip install pyarrow") from cause
        with Call("table", [name, *self._operands()], merge(self._flags, flags)) as call:
            output = call.stdout.read()
            warn_if_incomplete(call.finish(), stacklevel=3)
        return pyarrow.ipc.open_stream(output).read_all()

    def episodes(self, **flags: Any) -> Iterator[Json]:
        """Each whole episode as a dictionary, in the current shape. Leaving the loop stops the reading."""
        with Call("episodes", self._operands(), merge(self._flags, flags)) as call:
            # A command that was killed may leave half a line, and `finish` then names the cause.
            yield from (json.loads(line) for line in call.stdout if line.endswith(b"\n"))
            warn_if_incomplete(call.finish(), stacklevel=3)

    def export(self, out: PathLike, *, format: str, **flags: Any) -> None:
        """Writes a file in a format such as `sft`, `dpo`, `episodes` or `parquet`. Secrets are redacted."""
        keywords = {"out": os.path.abspath(os.path.expanduser(out)), "format": format, **flags}
        with Call("export", self._operands(), merge(self._flags, keywords)) as call:
            warn_if_incomplete(call.finish(), stacklevel=3)

    def push(self, *sinks: PathLike, **flags: Any) -> builtins.list[Json]:
        """Delivers the runs to sinks, each named as `NAME[,key=value...]`, and returns each run's account.

        Raises `IncompleteError` unless every episode has arrived. The same call again resumes it.
        """
        keywords = merge(self._flags, {"sink": sinks, **flags, "json": True})
        with Call("push", self._operands(), keywords, live_notes=True) as call:
            # A JavaScript sink shares the command's standard output.
            accounts = [json.loads(line) for line in call.stdout if line.startswith(b'{"name":')]
            if (notes := call.finish()) is not None:
                raise IncompleteError(notes, accounts)
        return accounts

    def __repr__(self) -> str:
        arguments = [*map(repr, self._paths), *(f"{name}={value!r}" for name, value in self._flags.items())]
        return f"episodekit.open({', '.join(arguments)})"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """A notebook shows what `episodekit stats` prints."""
        with Call("stats", self._operands(), self._flags) as call:
            text = call.stdout.read().decode()
            warn_if_incomplete(call.finish(), stacklevel=2)
        printer.text(f"{self!r}\n\n{text.rstrip()}")

    def _ask(self, command: str, flags: Json, *, operands: Sequence[str] = (), lines: bool = False) -> Any:
        keywords = merge(self._flags, {**flags, "json": True})
        with Call(command, operands or self._operands(), keywords) as call:
            output = call.stdout.read()
            notes = call.finish()
        answer = [json.loads(line) for line in output.splitlines()] if lines else json.loads(output)
        gates = [name for name, value in keywords.items() if name.startswith("fail_") and value]
        if notes is not None and gates:
            raise IncompleteError(notes or f"{gates[0]}: the gate failed.", answer)
        warn_if_incomplete(notes, stacklevel=4)
        return answer

    def _operands(self) -> builtins.list[str]:
        """The paths, which still name the same files after `os.chdir`. The command would read `-` as its own input."""
        moved = os.getcwd() != self._folder
        return [os.path.join(self._folder, path) if moved or path == "-" else path for path in self._paths]

    def _only_path(self) -> str:
        if len(self._paths) > 1:
            raise ValueError(f"This needs one file or folder, and {len(self._paths)} are open.")
        return self._operands()[0]


def texts(value: Any) -> list[str]:
    values = flag_value(value)
    if isinstance(values, bool):
        raise TypeError(f"expected text or a path, not {value}")
    return values


def merge(earlier: Json, later: Json) -> Json:
    merged = dict(earlier)
    for name, value in later.items():
        if value is None:
            continue
        if name not in CUMULATIVE:
            merged[name] = flag_value(value)
        elif added := texts(value):
            merged[name] = [*merged.get(name, []), *added]
    return merged


def warn_if_incomplete(notes: str | None, stacklevel: int) -> None:
    if notes is not None:
        warnings.warn(notes, IncompleteWarning, stacklevel=stacklevel)
