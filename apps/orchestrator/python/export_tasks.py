"""Writes a verifiers environment's tasks to stdout, one JSON object a line. An env server lists none."""

import argparse
import itertools
import json
import sys

from episodekit_script import private_stdout, read_config, resolve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", help="the environment's config, as a JSON file")
    parser.add_argument("--limit", type=int, help="write only the first LIMIT tasks")
    args = parser.parse_args()

    with private_stdout() as out:
        config = resolve(read_config(args.config))
        from verifiers.v1.utils.loaders import load_taskset

        taskset = load_taskset(config.taskset)
        if args.limit is None and not getattr(taskset, "bounded", not taskset.INFINITE):
            sys.exit("This taskset has no end. Set num_examples, or pass --limit.")
        for task in itertools.islice(taskset, args.limit):
            # verifiers 0.3.0 has no key and no hash.
            identity = {name: getattr(task, name, None) for name in ("key", "hash")}
            data = task.data.model_dump(mode="json")
            print(json.dumps({"type": type(task).__name__, **identity, "data": data}), file=out)


if __name__ == "__main__":
    main()
