"""Serves a verifiers environment over ZeroMQ, and prints its address. SIGTERM stops it.

The socket has no authentication, and whoever reaches it can spend this process's API keys. So by default
it is a file that only this user can reach. Give a TCP address only on a network that you trust.
"""

import argparse
import copy
import logging
import sys
import tempfile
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
    parser.add_argument("--address", help="such as tcp://HOST:5000; port 0 takes a free one")
    parser.add_argument("--workers", type=int, default=1, help="more than 1 starts a pool of processes")
    args = parser.parse_args()

    out = private_stdout()
    config = read_config(args.config)
    require_runtimes(resolve(copy.deepcopy(config)), config)
    from verifiers.v1.serve import serve_env

    # A socket's path holds about 100 bytes, which a job's own TMPDIR can exceed.
    with tempfile.TemporaryDirectory(prefix="episodekit-env-", dir="/tmp") as private:
        serve_env(
            config_data=config,
            address=args.address or f"ipc://{private}/env",
            max_workers=args.workers,
            elastic=False,
            log_setup=configure_logging,
            address_queue=SimpleNamespace(put=lambda address: print(address, file=out, flush=True)),
        )


if __name__ == "__main__":
    main()
