"""Serves a verifiers environment over ZeroMQ, and prints its address. SIGTERM stops it.

The socket has no authentication, and whoever reaches it can spend this process's API keys. Keep it on
loopback or on a network that you trust.
"""

import argparse
import copy
import logging
import sys
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

from episodekit_script import private_stdout, read_config, resolve


def configure_logging() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")


def require_runtimes(resolved: Iterable[tuple[str, Any]], given: dict[str, Any]) -> None:
    """An agent with no runtime would run in Prime's hosted sandboxes, which must be a choice."""
    from verifiers.v1 import AgentConfig

    for name, agent in resolved:
        if isinstance(agent, AgentConfig) and agent.runtime.type == "prime" and "runtime" not in given.get(name, {}):
            sys.exit(f'Say where the agent runs: set {name}.runtime.type to "subprocess", "docker" or "prime".')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", help="the environment's config, as a JSON file")
    parser.add_argument("--address", default="tcp://127.0.0.1:5000", help="port 0 takes a free one")
    parser.add_argument("--workers", type=int, default=1, help="more than 1 starts a pool of processes")
    args = parser.parse_args()

    out = private_stdout()
    config = read_config(args.config)
    require_runtimes(resolve(copy.deepcopy(config)), config)
    from verifiers.v1.serve import serve_env

    serve_env(
        config_data=config,
        address=args.address,
        max_workers=args.workers,
        elastic=False,
        log_setup=configure_logging,
        address_queue=SimpleNamespace(put=lambda address: print(address, file=out, flush=True)),
    )


if __name__ == "__main__":
    main()
