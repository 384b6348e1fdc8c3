"""`--sink wandb`. The command has already turned each episode into a row of the table, and named the metrics.

W&B's SDK confirms nothing until a run is finished, and a kill loses what it holds. So whatever this sink acknowledges
is first stored in a journal, which is given to the SDK again after a restart, and deleted once the run is finished.
"""

from __future__ import annotations

import importlib
import importlib.util
import json
import os
import re
import shlex
import shutil
import sqlite3
import sys
import uuid
from pathlib import Path
from typing import Any

from episodekit import Batch, End, Metrics, Sink, SinkError

# W&B shows at most this many rows of a run's table, and the SDK builds a table in memory.
TABLE_ROWS = 10_000
TABLE_BYTES = 32 * 2**20
EXIT_CODES = {"completed": 0, "failed": 1, "cancelled": 255}
# By default the SDK also uploads this machine's name, command line, packages, code and console, none of them redacted.
SETTINGS = {
    "console": "off",
    "disable_git": True,
    "host": "episodekit",
    "save_code": False,
    "x_disable_meta": True,
    "x_disable_stats": True,
    "x_save_requirements": False,
    "quiet": True,
    "symlink": False,
    "init_timeout": 45,
    "finish_timeout": 0,
}
SCHEMA = """
create table if not exists metrics (id primary key, position integer unique, json);
create table if not exists batches (id primary key, part integer, episodes integer, jsonl);
create index if not exists batches_by_part on batches (part);
"""


class Wandb(Sink):
    """Keeps one W&B run for each run.

    Its state has the W&B run's `id`, the `journal`'s path, the `part` of the table that is being filled, the `position`
    at which this journal's metrics start, and the offline `folder` of a session that has not finished.
    """

    name = "wandb"
    linger = 1

    def __init__(
        self,
        project: str = "",
        entity: str = "",
        group: str = "",
        mode: str = "",
        dir: str = "",
        url: str = "",
        steplessSeconds: float = 0,
    ) -> None:
        # The SDK's own output folder is also named `wandb`, and would import as an empty namespace.
        spec = importlib.util.find_spec("wandb")
        if not spec or not spec.origin:
            remedy = f"{shlex.quote(sys.executable)} -m pip install wandb"
            raise SinkError("fatal", f"this sink needs W&B's own SDK. Run: {remedy}")
        self.project = project or os.environ.get("WANDB_PROJECT") or "episodekit"
        self.entity = entity or os.environ.get("WANDB_ENTITY") or None
        self.url = url or os.environ.get("WANDB_BASE_URL") or None
        self.mode = mode or os.environ.get("WANDB_MODE") or None
        self.dir = Path(dir or os.environ.get("WANDB_DIR") or ".").absolute()
        self.group = group or None
        if self.mode not in (None, "online", "offline"):
            raise SinkError("fatal", f"W&B's mode is {self.mode}. Add mode=online or mode=offline")
        # The command does the thinning, and only has the option checked here.
        if steplessSeconds < 0:
            raise SinkError("fatal", "steplessSeconds must be 0 or more")
        self.remote: Any = None

    def destination(self) -> dict[str, Any]:
        folder = str(self.dir) if self.mode == "offline" else None
        return {"url": self.url, "entity": self.entity, "project": self.project, "folder": folder}

    def secrets(self) -> list[str]:
        return [os.environ.get("WANDB_API_KEY", "")]

    def open(self) -> None:
        """Resumes the W&B run, and logs what the journal holds and the run may lack."""
        # A script that uses W&B itself passes down the address of its own service.
        os.environ.pop("WANDB_SERVICE", None)
        self.sdk: Any = importlib.import_module("wandb")
        self.open_journal()
        if unfinished := self.state.get("folder"):
            shutil.rmtree(unfinished, ignore_errors=True)
        self.remote = remote = self.start_run()
        self.state["folder"] = str(Path(remote.dir).parent) if remote.offline else None
        self.save()

        remote.define_metric("*", step_metric="step", step_sync=False)
        self.charted_by_time: set[str] = set()
        self.next_position = remote.step
        self.log_metrics()
        self.logged_part = -1
        self.log_tables(before=self.state["part"])

    def write(self, batch: Batch) -> None:
        self.resume()
        query = "select total(episodes), total(length(jsonl)) from batches where part = ?"
        episodes, size = self.journal.execute(query, [self.state["part"]]).fetchone()
        added = batch.jsonl.count(b"\n")
        if episodes and (episodes + added > TABLE_ROWS or size + len(batch.jsonl) > TABLE_BYTES):
            self.state["part"] += 1
            self.save()
        with self.journal:
            # A resend may be more redacted than the first attempt was.
            insert = "insert into batches values (?, ?, ?, ?) on conflict (id) do update set jsonl = excluded.jsonl"
            self.journal.execute(insert, [batch.id, self.state["part"], added, batch.jsonl])
        self.log_tables(before=self.state["part"])

    def write_metrics(self, rows: list[Metrics]) -> None:
        self.resume()
        [last] = self.journal.execute("select ifnull(max(position), -1) from metrics").fetchone()
        first = max(last + 1, self.next_position, self.state["position"])
        with self.journal:
            for position, row in enumerate(rows, first):
                values = {**row.values, "_timestamp": row.time, **({} if row.step is None else {"step": row.step})}
                self.journal.execute(
                    "insert or ignore into metrics values (?, ?, ?)", [row.id, position, json.dumps(values)]
                )
        self.log_metrics()

    def finish(self, end: End) -> str:
        self.resume()
        remote = self.remote
        self.log_metrics()
        self.log_tables(before=self.state["part"] + 1)
        summary = {**end.summary, "status": end.status, "error": end.error}
        summary.update({f"avg_metrics/{name}": value for name, value in summary.pop("avg_metrics").items()})
        remote.summary.update({f"summary/{name}": value for name, value in summary.items() if value is not None})
        address = self.state["folder"] or remote.url
        self.remote = None
        remote.finish(exit_code=EXIT_CODES[end.status])

        self.journal.close()
        journal = Path(self.state["journal"])
        part, position = max(self.state["part"], self.logged_part + 1), max(self.state["position"], self.next_position)
        self.state = {"id": self.state["id"], "part": part, "position": position}
        self.save()
        journal.unlink()
        return address

    def close(self) -> None:
        """The SDK cannot leave a run open, so one that will be resumed is marked as preempted."""
        if self.remote is not None:
            self.log_tables(before=self.state["part"] + 1)
            self.remote.mark_preempting()
            self.remote.finish(exit_code=1)

    def resume(self) -> None:
        if self.remote is None:
            self.open()

    def open_journal(self) -> None:
        self.state = {"part": 0, "position": 0, **self.state}
        if "journal" in self.state and not os.path.exists(self.state["journal"]):
            remedy = "Put it back, or send the run again with --sink wandb,id=again"
            raise SinkError("fatal", f"{self.state['journal']} is gone, with what W&B had not confirmed. {remedy}")
        path = Path(self.state.get("journal") or self.dir / "wandb" / f"episodekit-{uuid.uuid4().hex}.sqlite")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        self.state["journal"] = str(path)
        # Two sinks of one run, with different ids, are two runs in W&B.
        self.state.setdefault("id", uuid.uuid4().hex[:16])
        self.save()
        self.journal = sqlite3.connect(path)
        self.journal.executescript(SCHEMA)

    def start_run(self) -> Any:
        run = self.run
        config = run.config if isinstance(run.config, dict) else {}
        try:
            remote = self.sdk.init(
                id=self.state["id"],
                resume="allow",
                name=run.name,
                job_type=run.kind,
                config={"model": run.model, "environments": run.environments, **config},
                allow_val_change=True,
                project=self.project,
                entity=self.entity,
                group=self.group,
                mode=self.mode,
                dir=self.dir,
                settings=self.settings(),
            )
        except self.sdk.errors.Error as error:
            # The SDK reports a refused key as any other failed request, with the status in its text.
            is_misuse = isinstance(error, (self.sdk.errors.UsageError, self.sdk.errors.AuthenticationError))
            needs_person = is_misuse or re.search(r"\berror 40[13]\b", str(error))
            raise SinkError("fatal" if needs_person else "retry", str(error)) from error
        if remote.disabled:
            raise SinkError("fatal", "W&B is disabled here. Add mode=online or mode=offline")
        return remote

    def settings(self) -> Any:
        """An older SDK lacks some of the settings, and the behaviour that they turn off."""
        wanted = {**SETTINGS, **({"base_url": self.url} if self.url else {})}
        return self.sdk.Settings(**{name: wanted[name] for name in wanted if name in self.sdk.Settings.model_fields})

    def log_metrics(self) -> None:
        """A row's position in the journal is its W&B step, so a resumed run says which rows it already has."""
        query = "select position, json from metrics where position >= ? order by position"
        for position, text in self.journal.execute(query, [self.next_position]):
            values = json.loads(text)
            for name in () if "step" in values else values.keys() - self.charted_by_time - {"_timestamp"}:
                self.charted_by_time.add(name)
                if "*" not in name:
                    self.remote.define_metric(name, step_metric="_timestamp", step_sync=False)
            self.remote.log(values, step=position, commit=True)
            self.next_position = position + 1

    def log_tables(self, before: int) -> None:
        """Logs each part of the table under its own key, so logging one again replaces it."""
        query = "select distinct part from batches where part > ? and part < ? order by part"
        for (part,) in self.journal.execute(query, [self.logged_part, before]).fetchall():
            batches = self.journal.execute("select jsonl from batches where part = ? order by rowid", [part])
            rows = [json.loads(line) for (jsonl,) in batches for line in jsonl.splitlines()]
            table = self.sdk.Table(columns=list(rows[0]), data=[list(row.values()) for row in rows])
            self.remote.summary["episodes" if part == 0 else f"episodes_{part + 1}"] = table
            self.logged_part = part
