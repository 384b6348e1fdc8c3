"""Runs in a copy of the sample runs."""

import contextlib
import io
import json
import os
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path
from unittest import mock

import episodekit

HANGING_SINK = """
import os, time, episodekit
class Hangs(episodekit.Sink):
    def write(self, batch):
        with open("pids.part", "w") as file:
            print(os.getpid(), os.getppid(), file=file)
        os.rename("pids.part", "pids")
        time.sleep(600)
"""


def command(*args):
    return subprocess.run([sys.executable, "-m", "episodekit", *args], capture_output=True, check=True).stdout


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


class Questions(unittest.TestCase):
    def test_answers_are_the_commands(self):
        runs = episodekit.open(Path("single-a"), max_reward=1)
        for answer, args in [
            (runs.stats(by=["env", "task"], index=False), ["stats", "--by=env,task"]),
            (runs.tasks(solved="never", tasks=range(3)), ["tasks", "--solved=never", "--tasks=0,1,2"]),
            (runs.compare(episodekit.open("single-b")), ["compare", "single-b"]),
            (runs.diagnose(fail_on_findings=False), ["diagnose"]),
            (runs.show(failed=False), ["show", "--ok"]),
        ]:
            expected = command(args[0], "single-a", *args[1:], "--max-reward=1", "--json")
            self.assertEqual(answer, json.loads(expected))

    def test_tables_hold_what_the_filters_keep(self):
        runs = episodekit.open("multi", failed=False)
        ids = [episode["id"] for episode in runs.episodes()]
        self.assertEqual(runs.table().to_pandas()["episode_id"].tolist(), ids)
        self.assertEqual(runs.table("traces", min_reward=2).to_pandas()["reward"].tolist(), [])
        self.assertRaisesRegex(episodekit.Error, "not a table", runs.table, "--help")

    def test_conditions_add_up(self):
        rewards = [row["reward"] for row in episodekit.open("multi", where="reward>0").list(where="reward<1")]
        self.assertEqual(set(rewards), {0.5})

    def test_a_value_that_starts_with_a_dash_stays_a_value(self):
        os.symlink("multi", "--help")
        runs = episodekit.open("--help")
        self.assertEqual(runs.list(sort="-reward", limit=1)[0]["reward"], 1)
        self.assertEqual(runs.list(text="--version"), [])

    def test_mistakes_are_named(self):
        for path, keywords, message in [
            ("nowhere", {}, "nowhere"),
            ("multi", {"min_rewrd": 1}, "no keyword min_rewrd.*min_reward"),
            ("multi", {"kind": "test"}, "train, eval"),
            ("multi", {"tasks": []}, "tasks is empty"),
            ("multi", {"min_reward": [0, 1]}, "one value"),
        ]:
            with self.assertRaisesRegex(episodekit.Error, message):
                episodekit.open(path).stats(**keywords)

    def test_a_bad_line_costs_only_itself(self):
        Path("bad.jsonl").write_text("not JSON\n" + Path("multi/traces.jsonl").read_text())
        runs = episodekit.open("bad.jsonl")
        with self.assertWarnsRegex(episodekit.IncompleteWarning, "bad.jsonl:1") as caught:
            self.assertEqual(runs.stats()["episodes"], 12)
        self.assertEqual(caught.filename, __file__)
        self.assertEqual(len(runs.validate()["problems"]), 1)

    def test_episodes_keep_their_numbers(self):
        record = json.loads(Path("multi/traces.jsonl").read_text().split("\n")[0])
        record["traces"][0]["info"] = info = {"big": 2**63 + 1, "float": 1.0, "text": "a\u2028b\r"}
        Path("exact.jsonl").write_text(json.dumps(record))
        [episode] = episodekit.open("exact.jsonl").episodes()
        self.assertEqual(repr(episode["traces"][0]["info"]), repr(info))

    def test_export_and_push(self):
        runs = episodekit.open("multi", failed=False)
        with contextlib.redirect_stderr(io.StringIO()) as notes:
            runs.export(Path("-"), format="episodes", include_failed=False)
        self.assertEqual(len(Path("-").read_text().splitlines()), 7)
        self.assertIn("Wrote 7 rows", notes.getvalue())

        Path("refuses.py").write_text(
            "import episodekit\nclass Refuses(episodekit.Sink):\n"
            "    def write(self, batch): raise episodekit.SinkError('fatal', 'renew the key')"
        )
        with self.assertRaisesRegex(episodekit.IncompleteError, "renew the key") as caught:
            runs.push("console", Path("refuses.py"))
        self.assertEqual([sink["delivered"] for sink in caught.exception.result[0]["sinks"]], [7, 0])

    def test_a_notebook_shows_the_summary(self):
        printer = mock.Mock()
        episodekit.open("multi")._repr_pretty_(printer, False)
        self.assertIn(command("stats", "multi").decode().strip(), printer.text.call_args.args[0])


class Processes(unittest.TestCase):
    def test_a_loop_that_is_left_ends_the_command(self):
        for _ in episodekit.open("single-a", "single-b", "multi", "killed").episodes():
            self.assertEqual(os.waitpid(-1, os.WNOHANG), (0, 0))
            break
        self.assertRaises(ChildProcessError, os.waitpid, -1, os.WNOHANG)

    def test_an_interrupt_or_a_kill_leaves_nothing_running(self):
        Path("hangs.py").write_text(HANGING_SINK)
        script = "import sys, episodekit; sys.modules['ipykernel'] = sys; episodekit.open('single-b').push('hangs.py')"
        for number in signal.SIGINT, signal.SIGKILL:
            with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as caller:
                wait_for(Path("pids").exists)
                pids = Path("pids").read_text().split()
                Path("pids").unlink()
                progress = b""
                while b"pending" not in progress:
                    progress += caller.stderr.read1() or self.fail(progress)
                self.assertNotIn(b"\x1b", progress)
                caller.send_signal(number)
                caller.communicate()
            wait_for(lambda: not any(map(is_running, pids)))


unittest.main()
