import os
import sys
from argparse import Namespace

from annotation.jobs.kinds import QUEUES
from mlcore.messages import InputError
from streetscribe.commands import site
from streetscribe.supervisor import supervise

CELERY = [sys.executable, "-P", "-m", "celery", "--quiet", "--app", "streetscribe.celery"]


def command(queues: list[str]) -> list[str]:
    """Heavy jobs run in a process of their own, so threads suffice: one a queue, and spares for sweeps."""
    threads = len(queues) + 2 * ("default" in queues)
    return [
        *CELERY, "worker", "--queues", ",".join(queues), "--hostname", f"{queues[0]}-{os.getpid()}@%h",
        "--pool", "threads", "--concurrency", str(threads), "--prefetch-multiplier", "2",
        "--without-gossip", "--without-mingle", "--without-heartbeat",
    ]  # fmt: skip


def run(arguments: Namespace) -> None:
    queues = [queue.strip() for queue in arguments.queues.split(",")]
    if not set(queues) <= set(QUEUES):
        raise InputError(f"--queues takes any of {', '.join(QUEUES)}.")
    site.start()
    print(f"Taking jobs from {', '.join(queues)}. Ctrl+C stops.", flush=True)
    supervise({"worker": command(queues)})
