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
    guard: str = ""
    """A function of the project that raises if an ended job may not be tried again just now."""


KINDS: dict[str, JobKind] = {}
