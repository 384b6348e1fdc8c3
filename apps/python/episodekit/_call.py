"""Runs the command for one method call. Its side is `apps/cli/src/commands/python`."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any, cast

from ._command import command_line, environment

FINISHED_INCOMPLETE = 3
STOP_SECONDS = 5
KEPT_LINES = 20
# The command draws its progress bar as `\rTEXT\x1b[K`, and erases it in the same way. Anything else is a line.
STDERR_PIECE = re.compile(rb"\r(?P<bar>[^\r\n]*?)\x1b\[K|(?P<line>[^\n]*)\n")


class Error(Exception):
    """The command failed. The message is its own."""

    __module__ = "episodekit"


class IncompleteError(Error):
    """A push left something undelivered, or a gate such as `fail_if_worse` failed. `result` is the full answer."""

    __module__ = "episodekit"

    def __init__(self, message: str, result: Any = None) -> None:
        super().__init__(message)
        self.result = result


class IncompleteWarning(UserWarning):
    """Some lines could not be read or written, and the answer is of the rest."""


class Call:
    """A running command. Leaving the `with` block, in any way, ends its process."""

    def __init__(
        self, command: str, operands: Sequence[str], keywords: Mapping[str, Any], *, live_notes: bool = False
    ) -> None:
        # The request travels as JSON, so no value can be taken for a flag, and no secret shows in `ps`.
        request = {
            "command": command,
            "operands": operands,
            "keywords": {name: flag_value(value) for name, value in keywords.items() if value is not None},
            "progress": "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty()),
        }
        self._request = json.dumps(request).encode() + b"\n"
        self._live_notes = live_notes
        self._first_notes: list[str] = []
        self._last_notes: deque[str] = deque(maxlen=KEPT_LINES)
        self._note_count = 0

    def __enter__(self) -> Call:
        node, script = command_line()
        if not os.path.exists(node):
            raise Error("This copy of the module has no command beside it. Install the episodekit wheel with pip.")
        pipe = subprocess.PIPE
        # In a session of its own, the command hears of a Ctrl-C once, from `__exit__`.
        self._process = subprocess.Popen(
            [node, script, "call"], stdin=pipe, stdout=pipe, stderr=pipe, env=environment(), start_new_session=True
        )
        self._stdin = cast("IO[bytes]", self._process.stdin)
        self.stdout = cast("IO[bytes]", self._process.stdout)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        with suppress(BrokenPipeError):
            self._stdin.write(self._request)
            self._stdin.flush()
        return self

    def __exit__(self, *error: object) -> None:
        try:
            self._process.terminate()
            self.stdout.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(STOP_SECONDS)
        finally:
            self._process.kill()
            self._process.wait()
            with suppress(BrokenPipeError):
                self._stdin.close()

    def finish(self) -> str | None:
        """Waits for the end. Raises if the command failed, and returns its notes if its work is incomplete."""
        status = self._process.wait()
        self._listener.join()
        omitted = self._note_count - len(self._first_notes) - len(self._last_notes)
        notes = "\n".join([*self._first_notes, *[f"... {omitted:,} more lines"] * (omitted > 0), *self._last_notes])
        if status == FINISHED_INCOMPLETE:
            return notes
        if status < 0:
            raise Error(f"The command was killed by signal {-status}.\n{notes}".strip())
        if status != 0:
            raise Error(re.sub(r"(?m)^(episodekit|error): ", "", notes) or f"The command ended with status {status}.")
        if notes and not self._live_notes:
            print(notes, file=sys.stderr)
        return None

    def _listen(self) -> None:
        pending, bar = b"", ""
        with cast("IO[bytes]", self._process.stderr) as stderr:
            while chunk := os.read(stderr.fileno(), 65536):
                pending += chunk
                start = 0
                while piece := STDERR_PIECE.match(pending, start):
                    start = piece.end()
                    if piece["line"] is None:
                        bar = draw(piece["bar"].decode(errors="replace"), over=bar)
                    else:
                        self._note(piece["line"].decode(errors="replace"))
                pending = pending[start:]
        draw("", over=bar)

    def _note(self, line: str) -> None:
        self._note_count += 1
        (self._first_notes if len(self._first_notes) < KEPT_LINES else self._last_notes).append(line)
        if self._live_notes:
            print(line, file=sys.stderr)


def draw(bar: str, over: str) -> str:
    """Replaces the progress bar with spaces and carriage returns, which a notebook understands as a terminal does."""
    if bar != over:
        print("\r" + bar.ljust(len(over)), end="" if bar else "\r", file=sys.stderr, flush=True)
    return bar


def flag_value(value: Any) -> bool | list[str]:
    """A keyword's value as a switch or as texts. NumPy's and pandas' values count as the plain ones."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, bool):
        return value
    if isinstance(value, (bytes, Mapping)):
        raise TypeError(f"expected text, a number, a path or a list of them, not {type(value).__name__}")
    items = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    return [os.fsdecode(item) if isinstance(item, os.PathLike) else str(item) for item in items]
