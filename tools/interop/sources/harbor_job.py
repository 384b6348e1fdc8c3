"""Has Harbor run a job, with an agent and an environment that need no model or container, and reads its results."""

import asyncio
import json
import sys
from pathlib import Path

from harbor.agents.base import BaseAgent
from harbor.environments.base import BaseEnvironment, ExecResult
from harbor.environments.capabilities import EnvironmentCapabilities
from harbor.job import Job
from harbor.models.job.config import JobConfig
from harbor.models.trajectories import Trajectory
from harbor.models.trial.result import TrialResult


class Stub(BaseEnvironment):
    @staticmethod
    def type():
        return "stub"

    @property
    def capabilities(self):
        return EnvironmentCapabilities(mounted=True)

    def _validate_definition(self):
        pass

    async def _nothing(self, *args, **kwargs):
        pass

    start = stop = upload_file = upload_dir = download_file = download_dir = _nothing

    async def exec(self, command, *args, **kwargs):
        if "test.sh" in command and self.environment_name != "ungraded":
            self.trial_paths.verifier_dir.mkdir(parents=True, exist_ok=True)
            self.trial_paths.reward_text_path.write_text("0" if self.environment_name == "hard" else "1")
        return ExecResult(stdout="", stderr="", return_code=0)


class Scripted(BaseAgent):
    @staticmethod
    def name():
        return "scripted"

    def version(self):
        return "1"

    async def setup(self, environment):
        pass

    def write(self, name, steps, **members):
        document = Trajectory(
            session_id="session",
            agent={"name": "scripted", "version": "1", "model_name": self.model_name},
            steps=[{"step_id": index + 1, **step} for index, step in enumerate(steps)],
            **members,
        )
        (self.logs_dir / name).write_text(json.dumps(document.to_json_dict(), indent=2))

    async def run(self, instruction, environment, context):
        metrics = {"prompt_tokens": 100, "cached_tokens": 40, "completion_tokens": 10, "cost_usd": 0.25}
        asked = {"source": "user", "message": instruction}
        call = {"tool_call_id": "c1", "function_name": "bash", "arguments": {"command": "ls"}}
        listed = {"results": [{"source_call_id": "c1", "content": "a.txt"}]}
        summary = "trajectory.summarization-1-summary.json"
        handed_over = {"results": [{"subagent_trajectory_ref": [{"trajectory_path": summary}]}]}
        self.write(
            "trajectory.json",
            [
                asked,
                {
                    "source": "agent",
                    "message": "Looking.",
                    "tool_calls": [call],
                    "observation": listed,
                    "metrics": metrics,
                },
                {"source": "system", "message": "Summarised.", "observation": handed_over},
            ],
            continued_trajectory_ref="trajectory.cont-1.json",
        )
        self.write(
            summary,
            [{"source": "user", "message": "Sum up."}, {"source": "agent", "message": "One file.", "metrics": metrics}],
        )
        self.write(
            "trajectory.cont-1.json",
            [
                {**asked, "is_copied_context": True},
                {"source": "agent", "message": "One file.", "is_copied_context": True},
                {"source": "user", "message": "Go on."},
                {"source": "agent", "message": "Done.", "metrics": metrics},
            ],
        )
        # One more call than the trajectories show.
        context.n_input_tokens, context.n_cache_tokens, context.n_output_tokens, context.cost_usd = 400, 160, 40, 1.0
        if environment.environment_name == "slow":
            await asyncio.sleep(60)


def write_task(folder):
    timeout = 0.2 if folder.name == "slow" else 60
    files = {
        "task.toml": f'version = "1.0"\n[agent]\ntimeout_sec = {timeout}\n',
        "instruction.md": f"Do the {folder.name} task.",
        "environment/Dockerfile": "FROM scratch\n",
        "tests/test.sh": "true\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return {"path": folder}


async def main(folder):
    config = JobConfig(
        job_name="job",
        jobs_dir=folder,
        n_attempts=2,
        quiet=True,
        tasks=[write_task(folder / "tasks" / name) for name in ("easy", "hard", "slow", "ungraded")],
        agents=[{"import_path": "__main__:Scripted", "model_name": "mock/model"}],
        environment={"import_path": "__main__:Stub"},
    )
    result = await (await Job.create(config)).run()
    trials = {}
    for path in (folder / "job").glob("*/result.json"):
        trial = TrialResult.model_validate_json(path.read_text())
        tokens_in, _, tokens_out, _ = trial.compute_token_cost_totals()
        score = trial.verifier_result.rewards["reward"] if trial.reward_valid else None
        trials[str(trial.id)] = {
            "task": trial.task_name,
            "ok": trial.reward_valid,
            "score": score,
            "input": tokens_in,
            "output": tokens_out,
        }
    [stats] = result.stats.evals.values()
    (folder / "figures").write_text(
        json.dumps({"mean": stats.metrics[0]["mean"], "pass_at_k": stats.pass_at_k, "samples": trials})
    )


asyncio.run(main(Path(sys.argv[1])))
