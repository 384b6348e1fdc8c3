"""Prints the JSON Schema of what verifiers writes for an episode."""

import json

from verifiers.v1.episode import WireEpisode

print(json.dumps(WireEpisode.model_json_schema(mode="serialization")))
