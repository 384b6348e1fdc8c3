"""Read, sum up and deliver the episodes of verifiers and prime-rl."""

from ._sink import Batch, End, Metrics, Run, Sink, SinkError

__all__ = ["Batch", "End", "Metrics", "Run", "Sink", "SinkError"]
