"""Prints verifiers' version, the JSON Schema of the episodes that it writes, and the stops that it calls truncation."""

import json
from importlib.metadata import version

from verifiers.v1.episode import WireEpisode
from verifiers.v1.trace import Trace

# These are in no type, only in the one tuple of this property.
(truncating,) = (value for value in Trace.is_truncated.fget.__code__.co_consts if isinstance(value, tuple))
schema = WireEpisode.model_json_schema(mode="serialization")
print(json.dumps({"version": version("verifiers"), "schema": schema, "truncating": truncating}))
