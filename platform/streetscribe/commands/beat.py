from argparse import Namespace

from streetscribe.commands import site, worker
from streetscribe.supervisor import supervise


def run(arguments: Namespace) -> None:
    site.start()
    print("Sending the periodic sweeps. Ctrl+C stops.", flush=True)
    supervise({"beat": worker.celery("beat")})
