"""The kinds of job. Apps register theirs by dotted path, so a web process never imports torch."""

from dataclasses import dataclass

QUEUES = ("default", "predict", "train")


@dataclass(frozen=True, slots=True)
class JobKind:
    handler: str
    """A function from an `Attempt` to the job's report. Running it again must do no harm."""
    queue: str = "default"
    isolated: bool = False
    """A worker runs it in a process of its own, at low priority."""


KINDS: dict[str, JobKind] = {}
