"""Starts the command."""

import os
import sys
from typing import NoReturn

from ._command import command_line, environment


def main() -> NoReturn:
    """Replaces this process with Node, so that signals, the terminal and the exit status need no passing on."""
    node, script = command_line()
    os.execve(node, [node, script, *sys.argv[1:]], environment())


if __name__ == "__main__":
    main()
