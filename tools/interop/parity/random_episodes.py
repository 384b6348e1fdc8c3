"""Seeded random episodes, as sparse input for pydantic: forks, failures, judges, odd text and numbers."""

import random

TEXTS = [
    "",
    "391",
    "  padded\n",
    'quote " backslash \\ slash /',
    "=1+1",
    "naïve 漢字 😀",
    "\x1c\x85 stripped by Python alone\x1f",
    "\ufeffstripped by JavaScript alone\ufeff",
    "line\u2028para\u2029del\x7f\x00\x1b[31m",
    "NaN, Infinity",
]
NAMES = ["correct", "format", "10", "2", "__proto__", "constructor", "reward", "answer", "info", "précision"]
FLOATS = [0.0, -0.0, 1.0, 0.1, 0.2, 0.3, -2.5, 1e-5, 1.5e-7, 1e15, 1e16, -1e16, 1e21, 5e-324]
INTEGERS = [0, -3, 2**53 + 1, 2**64 + 1, -(2**63)]
STOPS = [None, "agent_completed", "max_turns", "max_total_tokens", "context_length", "compaction_failed", "error"]


class Dice(random.Random):
    def maybe(self, make, chance=0.5):
        return make() if self.random() < chance else None

    def some(self, make, most):
        return [make() for _ in range(self.randint(0, most))]

    def named(self, make):
        return {name: make() for name in self.sample(NAMES, self.randint(0, 4))}

    def text(self):
        return self.choice(TEXTS)

    def float(self):
        return self.choice(FLOATS) if self.random() < 0.6 else self.uniform(-2, 2)

    def id(self):
        return f"{self.getrandbits(128):032x}"

    def anything(self, depth=2):
        leaves = [self.text, self.float, lambda: self.choice([*INTEGERS, None, True])]
        nested = [
            lambda: self.some(lambda: self.anything(depth - 1), 3),
            lambda: self.named(lambda: self.anything(depth - 1)),
        ]
        return self.choice(leaves + nested if depth else leaves)()

    def error(self):
        return {
            "type": self.choice(["ProviderError", "KeyError"]),
            "message": self.text(),
            "status_code": self.choice([None, 502]),
        }

    def span(self):
        start = 1_790_000_000 + self.uniform(0, 100)
        return {"start": start, "end": self.choice([0, start - 1, start + self.uniform(0, 9)])}

    def usage(self):
        return {
            "prompt_tokens": self.randint(0, 300),
            "completion_tokens": self.randint(0, 80),
            "cached_input_tokens": self.maybe(lambda: self.choice([0, 64])),
            "reasoning_tokens": self.maybe(lambda: self.randint(0, 9)),
            "cost": self.maybe(self.float),
        }

    def task(self):
        idx = self.choice([None, 0, 1, 2, 3, 2**62, 2**62 + 1])
        return {"type": "Quiz", "data": {"idx": idx, "prompt": self.maybe(self.text), "answer": self.anything()}}

    def content(self):
        parts = [{"type": "text", "text": self.text()}, {"type": "image_url", "image_url": {"url": "data:,"}}]
        return self.text() if self.random() < 0.8 else self.sample(parts, self.randint(0, 2))

    def message(self):
        role = self.choice(["system", "user", "tool", "assistant", "assistant", "assistant"])
        if role != "assistant":
            return {"role": role, "content": self.content(), "tool_call_id": "c1"}
        call = {"id": "c1", "name": "calc", "arguments": self.choice(['{"x": 1.0}', "{cut"])}
        return {
            "role": role,
            "content": self.maybe(self.text, 0.8),
            "reasoning_content": self.maybe(self.text, 0.2),
            "tool_calls": self.maybe(lambda: [call], 0.3),
        }

    def nodes(self):
        count = self.choice([0, 2, 3, 5, 9])
        # A shuffled order puts some parents after their children.
        order = self.sample(range(count), count) if self.random() < 0.2 else list(range(count))
        nodes = [None] * count
        for rank, index in enumerate(order):
            message = self.message()
            link = lambda: {"node": self.randrange(count), "type": self.choice(["compaction", "compaction_attempt"])}
            nodes[index] = {
                "parent": self.choice([*[order[rank - 1]] * 4, self.choice(order[:rank]), None]) if rank else None,
                "semantic_parents": self.maybe(lambda: [link()], 0.2) or [],
                "message": message,
                "sampled": message["role"] == "assistant" and self.random() < 0.85,
                "timestamp": self.span()["start"],
                "logprobs": self.some(self.float, 2),
            }
        return nodes

    def call(self, node):
        return {
            "node": node,
            "finish_reason": self.choice([None, "stop", "length", "tool_calls"]),
            "usage": self.maybe(self.usage, 0.85),
            "time": self.span(),
            "error": self.maybe(self.error, 0.15),
        }

    def trace(self, task):
        nodes = self.nodes()
        # Beside each reply's own call: retries, calls off the tree, and calls that name any node or a missing one.
        targets = [index for index, node in enumerate(nodes) if node["sampled"]]
        targets += self.some(lambda: self.choice([None, self.randint(-1, len(nodes))]), 2)
        judge = self.random() < 0.3
        reward = lambda: {"score": self.float(), "weight": self.choice([1.0, 1.0, 0.1, -0.5, 0.0])}
        return {
            "id": self.id(),
            "verifiers": {"version": "0.4.0"},
            "task": self.task() if judge else task,
            "agent": {
                "config": {"runtime": {"type": "subprocess"}},
                "name": "judge" if judge else self.choice(NAMES),
                "trainable": not judge,
            },
            "tools": self.some(
                lambda: {"name": "calc", "description": self.text(), "parameters": self.named(self.anything)}, 1
            ),
            "nodes": nodes,
            "calls": [self.call(node) for node in targets],
            "rewards": self.named(lambda: self.maybe(reward, 0.85)),
            "metrics": self.named(lambda: self.maybe(self.float, 0.85)),
            "info": {
                **self.named(self.anything),
                **(self.maybe(lambda: {"advantage": self.choice([self.float(), 1, None])}) or {}),
            },
            "root_reply": self.maybe(self.text, 0.15),
            "extra_usage": self.some(self.usage, 1),
            "is_completed": self.random() < 0.8,
            "ok": self.random() < 0.8,
            "stop_condition": self.choice(STOPS),
            "errors": self.maybe(lambda: self.some(self.error, 2), 0.3) or [],
            "timing": {"start": self.span()["start"], "agent": self.span()},
        }

    def episode(self):
        task = self.task()
        return {
            "id": self.id(),
            "env": {"id": self.choice(["quiz", "panel+sums", "é"]), "name": self.maybe(self.text)},
            "task": task,
            "ok": self.random() < 0.7,
            "errors": self.maybe(lambda: self.some(self.error, 2), 0.3) or [],
            "traces": [self.trace(task) for _ in range(self.choice([0, 1, 1, 1, 2, 3]))],
        }


def random_cases(seed, count):
    dice = Dice(seed)
    return [(f"random-{index}", dice.episode()) for index in range(count)]
