"""`write FILE SAMPLES` makes a large Inspect log. `read FILE` times Inspect's own reader on it. Each prints JSON."""

import json
import random
import resource
import sys
import tempfile
import time

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log, write_eval_log
from inspect_ai.model import ChatMessage, ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import includes
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import Tool, tool

TURNS = 8
DISTINCT = 10
rng = random.Random(1)
WORDS = ["".join(rng.choices("etaoinshrdlu", k=rng.randint(2, 9))) for _ in range(2000)]


def words(count: int) -> str:
    return " ".join(rng.choices(WORDS, k=count))


@tool
def shell() -> Tool:
    async def execute(command: str) -> str:
        """Runs a command.

        Args:
            command: The command.
        """
        return words(300)

    return execute


def reply(messages: list[ChatMessage], *_: object) -> ModelOutput:
    if len(messages) < 2 * TURNS - 1:
        output = ModelOutput.for_tool_call("mock", "shell", {"command": words(12)}, content=words(80))
    else:
        output = ModelOutput.from_content("mock", words(150))
    output.usage = ModelUsage(input_tokens=400 * len(messages), output_tokens=100)
    return output


def write(path: str, count: int) -> dict[str, float]:
    """A few samples are really run. The rest are copies under other ids, since running one takes a second."""
    dataset = [Sample(input=words(200), target=WORDS[index]) for index in range(DISTINCT)]
    task = Task(name="agentic", dataset=dataset, solver=[use_tools(shell()), generate()], scorer=includes())
    with tempfile.TemporaryDirectory() as folder:
        [result] = eval(task, model=get_model("mockllm/model", custom_outputs=reply), log_dir=folder, display="none")
        log = read_eval_log(result.location)
    real = log.samples or []
    log.samples = [real[i % DISTINCT].model_copy(update={"id": i + 1, "uuid": f"sample-{i}"}) for i in range(count)]
    write_eval_log(log, path)
    return {"samples": count}


def read(path: str) -> dict[str, float]:
    start = time.perf_counter()
    samples = read_eval_log(path).samples or []
    seconds = time.perf_counter() - start
    return {
        "samples": len(samples),
        "seconds": seconds,
        "peakMiB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }


print(json.dumps(write(sys.argv[2], int(sys.argv[3])) if sys.argv[1] == "write" else read(sys.argv[2])))
