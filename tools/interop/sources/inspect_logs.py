"""Has Inspect write logs with its mock model, and prints what its own reader finds in each."""

import json
import sys
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log
from inspect_ai.log._recorders.chunked.convert import convert_eval_logs_to_chunked
from inspect_ai.model import ContentReasoning, ContentText, ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import Score, includes, mean, scorer, value_to_float
from inspect_ai.solver import generate, system_message, use_tools
from inspect_ai.tool import ToolError, tool


@tool
def add():
    async def execute(a: int, b: int):
        """Adds two integers.

        Args:
            a: The first.
            b: The second.
        """
        if a < 0:
            raise ToolError("negative")
        return a + b

    return execute


def reply(messages, tools, tool_choice, config):
    question = next(message.text for message in messages if message.role == "user")
    if question == "broken":
        raise RuntimeError("invented failure")
    if question == "grade" or (messages[-1].role == "tool" and question != "endless"):
        parts = [ContentReasoning(reasoning="Two and three."), ContentText(text="It is 5. " + "é" * 150)]
        output = ModelOutput.from_content("mock", parts)
    else:
        output = ModelOutput.for_tool_call("mock", "add", {"a": -1 if question == "refused" else 2, "b": 3})
    output.usage = ModelUsage(
        input_tokens=10 * len(messages),
        output_tokens=5,
        input_tokens_cache_read=7,
        input_tokens_cache_write=3,
        total_tokens=10 * len(messages) + 15,
    )
    return output


@scorer(metrics={"style": [mean()]})
def graded():
    async def score(state, target):
        await get_model().generate("grade")
        return Score(value={"style": "P"})

    return score


def figures(path):
    log = read_eval_log(str(path), resolve_attachments=True)
    samples = {}
    for sample in log.samples:
        usages = list(sample.model_usage.values())
        score = (sample.scores or {}).get("includes")
        samples[sample.uuid] = {
            "task": str(sample.id),
            "ok": sample.error is None,
            "score": value_to_float()(score.value) if score else None,
            "input": sum(u.input_tokens + u.input_tokens_cache_read + u.input_tokens_cache_write for u in usages),
            "output": sum(u.output_tokens for u in usages),
            "messages": [
                [m.role, f"Error: {m.error.message}" if getattr(m, "error", None) else m.text] for m in sample.messages
            ],
        }
    return {"path": str(path), "mean": log.results.scores[0].metrics["accuracy"].value, "samples": samples}


folder = Path(sys.argv[1])
samples = [
    Sample(input="2+3?", target="5", metadata={"level": 1}),
    Sample(input="2+4?", target="6", id="a/b"),
    Sample(input="broken", target="0"),
    Sample(input="refused", target="5"),
    Sample(input="endless", target="never"),
]
for log_format in ("eval", "json"):
    task = Task(
        name="sums",
        dataset=samples,
        solver=[system_message("Be brief."), use_tools(add()), generate()],
        scorer=[includes(), graded()],
        epochs=2,
        message_limit=6,
    )
    model = get_model("mockllm/model", custom_outputs=reply)
    eval(task, model=model, log_dir=str(folder), log_format=log_format, fail_on_error=False, display="none")
found = {path.suffix: figures(path) for path in folder.iterdir()}
convert_eval_logs_to_chunked(found[".eval"]["path"], str(folder / "chunked"), chunk_size=4)
found["chunked"] = {**found[".eval"], "path": str(next((folder / "chunked").iterdir()))}
(folder / "figures").write_text(json.dumps(found))
