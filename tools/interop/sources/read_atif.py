"""Checks each trajectory in a folder with Harbor's own validator, and prints how many steps each has."""

import json
import sys
from pathlib import Path

from harbor.models.trajectories import Trajectory
from harbor.utils.trajectory_validator import TrajectoryValidator

steps = []
for path in sorted(Path(sys.argv[1]).glob("*.json")):
    validator = TrajectoryValidator()
    assert validator.validate(path), (path, validator.errors)
    steps.append(len(Trajectory.model_validate_json(path.read_text()).steps))
print(json.dumps(steps))
