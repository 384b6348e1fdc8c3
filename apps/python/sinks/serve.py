"""Runs the sink in a Python file as a program that speaks the sink protocol: `python serve.py FILE`."""

import sys
from pathlib import Path

# The command carries a copy of the module, for an interpreter in which the wheel is not installed.
sys.path.append(str(Path(__file__).absolute().parent.parent))

from episodekit._serve import serve

serve(Path(sys.argv[1]))
