"""What the two scripts share: their standard streams, and reading an environment's config."""

import json
import os
import signal
import sys
import threading
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from verifiers.v1 import EnvConfig


def private_stdout() -> TextIO:
    """Returns stdout, and sends whatever an environment prints to stderr from now on."""
    private = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    return private


def read_config(path: str) -> dict[str, Any]:
    """Reads JSON from a file or, for `-`, from the first line of stdin. Then the end of stdin stops us."""
    if path != "-":
        with open(path, encoding="utf-8") as file:
            return json.load(file)

    # The programs that an environment starts must not inherit the pipe.
    pipe = os.fdopen(os.dup(0), "rb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    config = json.loads(pipe.readline())

    def stop_with_parent() -> None:
        pipe.read()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=stop_with_parent, daemon=True).start()
    return config


def resolve(config: dict[str, Any]) -> "EnvConfig":
    """The config as verifiers reads it. Exits, with the reason, if it cannot."""
    try:
        from verifiers.v1.utils.loaders import resolve_env_config
    except ImportError as error:
        sys.exit(f"{sys.executable} needs verifiers 0.3.0 or later ({error}). Run: pip install verifiers")
    try:
        return resolve_env_config(config)
    except (ImportError, ValueError) as error:
        sys.exit(f"The environment's config is not valid: {error}")
