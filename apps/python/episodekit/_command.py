"""Where the wheel's command is, and how it is started. The launcher loads only this, so it imports little."""

from __future__ import annotations

import os
import sys


def command_line() -> list[str]:
    home = os.path.dirname(os.path.abspath(__file__))
    return [os.path.join(home, "node"), os.path.join(home, "command", "bin", "episodekit.js")]


def environment() -> dict[str, str]:
    """This process's variables, the interpreter for Python sinks, and a mark that keeps npm out of messages."""
    return {**os.environ, "EPISODEKIT_PYTHON": sys.executable, "EPISODEKIT_WHEEL": "1"}
