"""The base class of sinks, and the values that its methods are given."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Callable, Literal


class SinkError(Exception):
    """A failure that says what it means for the batch. Any other exception counts as `ambiguous`.

    - `retry`: nothing was stored. The batch comes again after a back-off, or after `retry_after` seconds.
    - `ambiguous`: something may have been stored. The batch comes again, with `maybe_delivered`.
    - `rejected`: these episodes will never be stored. The batch is split, and the offenders are set aside.
    - `fatal`: a person must act, so name the remedy. The sink stops and keeps its place.
    """

    def __init__(
        self,
        kind: Literal["retry", "ambiguous", "rejected", "fatal"],
        message: str,
        *,
        retry_after: float | None = None,
    ) -> None:
        if kind not in ("retry", "ambiguous", "rejected", "fatal"):
            raise ValueError(f"a SinkError's kind is retry, ambiguous, rejected or fatal, not {kind!r}")
        super().__init__(message)
        self.kind = kind
        self.retry_after = retry_after


@dataclass(frozen=True)
class Run:
    """The run that a sink is given. An episode's id is unique only within its run, so key by both."""

    id: str
    kind: Literal["train", "eval"]
    name: str
    environments: list[str]
    model: str | None = None
    config: Any = None


@dataclass(frozen=True)
class Batch:
    """Whole episodes of one step and one kind. A resend has the same `id` and episodes, after a restart too."""

    id: str
    """Unique everywhere, and safe in a path."""
    maybe_delivered: bool
    """An earlier attempt may have landed. A sink whose destination appends must look before it writes."""
    kind: Literal["train", "eval"]
    jsonl: bytes = field(repr=False)
    """The episodes as JSON Lines, in UTF-8."""
    step: int | None = None
    _rejected: dict[str, str] = field(default_factory=dict, init=False, repr=False)
    _skipped: list[str] = field(default_factory=list, init=False, repr=False)

    @cached_property
    def lines(self) -> list[str]:
        """Each episode as its JSON text."""
        return self.jsonl.decode().split("\n")[:-1]

    @cached_property
    def episodes(self) -> list[dict[str, Any]]:
        """Each episode as a dictionary, in the order of `lines`. An episode may have failed, or have no trace."""
        return [json.loads(line) for line in self.lines]

    def reject(self, episode_id: str, reason: str) -> None:
        """Sets one episode aside, for the user to see and retry. The rest count as stored when `write` returns."""
        self._rejected[episode_id] = reason

    def skip(self, episode_id: str) -> None:
        """Counts one episode as left out on purpose."""
        self._skipped.append(episode_id)


@dataclass(frozen=True)
class Metrics:
    """One row of a training run's metrics. A resend has the same `id`."""

    id: str
    maybe_delivered: bool
    time: float
    """Epoch seconds."""
    values: dict[str, float]
    step: int | None = None
    producer: str | None = None
    """Which part of the job logged it, such as `trainer`. Two producers may use one name."""


@dataclass(frozen=True)
class End:
    """How the run ended."""

    status: Literal["completed", "failed", "cancelled"]
    maybe_delivered: bool
    """An earlier `finish` may have landed."""
    summary: dict[str, Any]
    """`episodes`, `tasks`, `avg_reward`, `avg_metrics` and `avg_error`."""
    account: dict[str, int]
    """How many episodes are `delivered`, `pending`, `set_aside`, `skipped` and `dropped` for this sink."""
    error: str | None = None


class Sink:
    """A destination for episodes. Subclass it once in a file, and name the file: `--sink ./mine.py,key=value`.

    The sink's options are the parameters of its `__init__`. Only `write` is required. Queueing, retries, redaction and
    accounting are done for it, and it gets one call at a time. A method may be `async`.
    """

    name: str | None = None
    """With the options, it keys the sink's progress. Without a name, the file's path does."""
    max_bytes: int | None = None
    """The most bytes of JSON in a batch. The default is 8 MiB, and a longer episode travels alone."""
    max_episodes: int | None = None
    """The most episodes in a batch. The default is 1,000."""
    linger: float | None = None
    """How many seconds a batch that is not full waits for more. The default is 0.25."""
    ignores_repeats: bool = False
    """True if the destination stores a batch once, even when two relays send it at the same moment."""

    run: Run
    """The run that is being delivered. It is set before `open`, as are `state` and `finished`."""
    state: dict[str, Any]
    """JSON that is kept for this sink and run. It is committed when a write returns, and rolled back if one raises."""
    finished: bool
    """`finish` succeeded earlier, and more has come since."""

    _save: Callable[[], None]
    _warn: Callable[[str], None]

    def open(self) -> None:
        """Starts or resumes the run. Connect here, since `__init__` is also called just to check the options."""

    def write(self, batch: Batch) -> None:
        """Stores a batch. Returning acknowledges it, and raising asks for it again."""
        raise NotImplementedError

    def write_metrics(self, rows: list[Metrics]) -> None:
        """Stores up to 100 rows of metrics, oldest first. A sink without this method is sent none."""

    def finish(self, end: End) -> str | None:
        """Ends the run once nothing is pending, and may return its address. It can be repeated."""

    def close(self) -> None:
        """Frees resources. The run can still be resumed."""

    def save(self) -> None:
        """Commits `state` at once, for what must be known before a request, such as an upload's key."""
        self._save()

    def warn(self, message: str) -> None:
        """Tells the user of something that is not a failure."""
        self._warn(message)

    def destination(self) -> Mapping[str, Any]:
        """JSON that tells one destination from another. Without it, any changed option sends the run again."""
        return {}

    def secrets(self) -> Iterable[str]:
        """Credentials to redact from episodes and messages, beyond the options that are named like `token`."""
        return ()

    def read(self) -> Iterable[str | dict[str, Any]]:
        """For `episodekit test-sink`: the run's stored episodes, with any repeats, as lines, dictionaries or ids."""
        raise NotImplementedError

    def read_metrics(self) -> Iterable[int | None]:
        """For `episodekit test-sink`: the step of each stored row of the run's metrics, with any repeats."""
        raise SinkError("fatal", "the sink has write_metrics, so the tests need its read_metrics")
