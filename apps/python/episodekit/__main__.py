"""Starts the command."""

import os
import sys
from pathlib import Path
from typing import NoReturn


def main() -> NoReturn:
    """Replaces this process with Node, so that signals, the terminal and the exit status need no passing on."""
    home = Path(__file__).absolute().parent
    node = home / "node"
    os.environ["EPISODEKIT_PYTHON"] = sys.executable
    os.execv(node, [node, home / "command" / "bin" / "episodekit.js", *sys.argv[1:]])


if __name__ == "__main__":
    main()
