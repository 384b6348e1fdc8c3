"""Loads exports with `datasets`, and prints each file's rows with what TRL and a chat template make of them.

load_training.py TOKENIZER FILE...
"""

import json
import sys

from datasets import load_dataset
from transformers import AutoTokenizer
from trl.data_utils import is_conversational, maybe_apply_chat_template, prepare_multimodal_messages

# Filler that only pushes a row past the part of a file that `datasets` infers from.
FILLER = "filler "


def use(row):
    if not is_conversational(row):
        return {"row": row}
    if row.get("images"):
        messages = row.get("messages") or row["prompt"]
        return {"row": row, "prepared": prepare_multimodal_messages(messages, row["images"])}
    texts = {name: value for name, value in row.items() if name in ("messages", "prompt", "chosen", "rejected")}
    # TRL's trainers parse the text of `tools` in the same way.
    tools = json.loads(row.get("tools") or "null")
    return {"row": row, "rendered": maybe_apply_chat_template(texts, tokenizer, tools=tools)}


def load(path):
    dataset = load_dataset("json", data_files=path, split="train", cache_dir=f"{path}.cache")
    return {"count": len(dataset), "rows": [use(row) for row in dataset if FILLER not in str(row)]}


tokenizer = AutoTokenizer.from_pretrained(sys.argv[1])
json.dump([load(path) for path in sys.argv[2:]], sys.stdout)
