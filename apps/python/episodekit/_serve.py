"""The program's side of the sink protocol, for an `episodekit.Sink`."""

from __future__ import annotations

import dataclasses
import inspect
import json
import os
import queue
import signal
import sys
import threading
import traceback
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from ._load import load_sink, option_problems, overrides
from ._sink import Batch, End, Metrics, Run, Sink, SinkError

PROTOCOL_VERSION = 1
REPLY_DESCRIPTOR = 3
CAPABILITIES = {"metrics": "write_metrics", "destination": "destination", "read": "read"}

Message = dict[str, Any]
T = TypeVar("T", Run, Batch, Metrics, End)


def serve(path: Path) -> None:
    """Answers the host's requests with the sink in a file, until the host says `close`."""
    host = Host()
    server = Server(path, host)
    while True:
        request = host.receive()
        try:
            host.send({"type": "ok", **getattr(server, request["type"])(request)})
        except Exception as error:
            server.roll_back()
            host.send(server.describe(error))
        if request["type"] == "close":
            return


class Host:
    """The pipes to the host. The sink's own code, and the programs that it starts, can reach neither."""

    def __init__(self) -> None:
        requests = os.fdopen(os.dup(0), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.set_inheritable(REPLY_DESCRIPTOR, False)
        # The host may kill this process at any moment, so what the sink prints is not held back.
        sys.stdout = sys.stderr
        self._replies = os.fdopen(REPLY_DESCRIPTOR, "wb")
        self._sending = threading.Lock()
        self._inbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=[requests], daemon=True).start()

    def receive(self) -> Message:
        return self._inbox.get()

    def send(self, message: Message) -> None:
        line = json.dumps(message, allow_nan=False).encode() + b"\n"
        with self._sending:
            self._replies.write(line)
            self._replies.flush()

    def _listen(self, requests: BinaryIO) -> None:
        try:
            for line in requests:
                message = json.loads(line)
                if message["type"] == "episodes":
                    message["jsonl"] = requests.read(message["bytes"])
                    if len(message["jsonl"]) < message["bytes"]:
                        break
                self._inbox.put(message)
        finally:
            # The host has died. A write that went on could store a batch beside the next host's resend of it.
            with suppress(ProcessLookupError):
                os.killpg(os.getpid(), signal.SIGKILL)
            os._exit(1)


class Server:
    """Has a method for each type of request, which returns the members of the reply."""

    sink_class: type[Sink]
    sink: Sink

    def __init__(self, path: Path, host: Host) -> None:
        self._path = path
        self._host = host
        self._committed: str | None = None

    def hello(self, request: Message) -> Message:
        sink = self.sink_class = load_sink(self._path)
        supports = {name for name, method in CAPABILITIES.items() if overrides(sink, method)}
        return {
            "protocol": PROTOCOL_VERSION,
            "name": sink.name or self._path.stem,
            "supports": sorted(supports if sink.name else supports | {"destination"}),
            "max_bytes": sink.max_bytes,
            "max_episodes": sink.max_episodes,
            "linger_ms": None if sink.linger is None else round(sink.linger * 1000),
        }

    def check(self, request: Message) -> Message:
        if problems := option_problems(self.sink_class, request["options"]):
            return {"problems": problems}
        sink = self.sink_class(**request["options"])
        secrets = [secret for secret in sink.secrets() if secret]
        destination = dict(sink.destination())
        if not overrides(self.sink_class, "destination"):
            destination = self._default_destination(request["options"], secrets)
        return {"destination": destination, "secrets": secrets, "ignores_repeats": sink.ignores_repeats}

    def _default_destination(self, options: Message, secrets: list[str]) -> Message:
        """Tells a sink with no name from one in another file of the same name. A rotated token does not change it."""
        text = json.dumps(options, sort_keys=True)
        for secret in secrets:
            # An address that is secret as a whole, as a webhook's is, still tells one destination from another.
            if "://" not in secret:
                text = text.replace(json.dumps(secret)[1:-1], "")
        return {"file": str(self._path.resolve()), "options": text}

    def open(self, request: Message) -> Message:
        sink = self.sink = self.sink_class(**request["options"])
        self._committed = request.get("state", "{}")
        self.roll_back()
        sink.run = build(Run, request["run"])
        sink.finished = request["finished"]
        sink._save = self._save
        sink._warn = lambda message: self._host.send({"type": "warn", "message": str(message)})
        self._settle(sink.open())
        self._save()
        return {}

    def episodes(self, request: Message) -> Message:
        batch = build(Batch, request)
        self._settle(self.sink.write(batch))
        rejected = [{"episode_id": key, "reason": str(reason)} for key, reason in batch._rejected.items()]
        return {"state": self._commit(), "rejected": rejected, "skipped": batch._skipped}

    def metrics(self, request: Message) -> Message:
        self._settle(self.sink.write_metrics([build(Metrics, row) for row in request["rows"]]))
        return {"state": self._commit()}

    def finish(self, request: Message) -> Message:
        url = self._settle(self.sink.finish(build(End, request)))
        self._save()
        return {"url": url if isinstance(url, str) else None}

    def close(self, request: Message) -> Message:
        self._settle(self.sink.close())
        return {}

    def read(self, request: Message) -> Message:
        episodes = [item if isinstance(item, str) else json.dumps(item) for item in self._await(self.sink.read())]
        steps = self._await(self.sink.read_metrics()) if overrides(self.sink_class, "write_metrics") else []
        return {"episodes": episodes, "metrics": [{"step": step} for step in steps]}

    def roll_back(self) -> None:
        """Undoes what a failed call did to the state, as a restart would."""
        if self._committed is not None:
            self.sink.state = json.loads(self._committed)

    def describe(self, error: Exception) -> Message:
        """The reply for a failure. An unforeseen one is named with its line. The host redacts the message."""
        if isinstance(error, SinkError):
            retry_after_ms = None if error.retry_after is None else error.retry_after * 1000
            return {"type": "error", "kind": error.kind, "message": str(error), "retry_after_ms": retry_after_ms}
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(self._path)]
        place = f" ({self._path.name}, line {frames[-1].lineno})" if frames else ""
        return {"type": "error", "kind": "ambiguous", "message": f"{type(error).__name__}: {error}{place}"}

    def _commit(self) -> str:
        """The state as text, which keeps its numbers exact."""
        self._committed = json.dumps(self.sink.state)
        return self._committed

    def _save(self) -> None:
        if json.dumps(self.sink.state) != self._committed:
            self._host.send({"type": "save", "state": self._commit()})
            self._host.receive()

    def _settle(self, result: Any) -> Any:
        """Makes sure that a method's body has run, since its return is an acknowledgement."""
        if inspect.isgenerator(result) or inspect.isasyncgen(result):
            raise SinkError("fatal", f"{result.__name__} must not yield, or its body never runs")
        return self._await(result)

    def _await(self, result: Any) -> Any:
        return self._loop.run_until_complete(result) if inspect.isawaitable(result) else result

    @cached_property
    def _loop(self) -> Any:
        import asyncio

        return asyncio.new_event_loop()


def build(kind: type[T], message: Message) -> T:
    """Fills a dataclass from a message, which may have members that a later release added."""
    names = {field.name for field in dataclasses.fields(kind)}
    return kind(**{name: value for name, value in message.items() if name in names})
