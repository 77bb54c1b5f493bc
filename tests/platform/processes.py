"""The processes that a test has started."""

import os
import signal
import subprocess
from contextlib import suppress

from tests.site import wait_until


def processes():
    """(id, parent's id, command) of all that are alive."""
    table = subprocess.check_output(
        ["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True, errors="replace"
    )
    rows = (row.split(maxsplit=3) for row in table.splitlines())
    return [(int(pid), int(parent), command) for pid, parent, state, command in rows if "Z" not in state]


def descendants(ancestor, running=""):
    """Commands by process id, of those that hold the text `running`."""
    table, found, parents = processes(), {}, {ancestor}
    while children := {pid: command for pid, parent, command in table if parent in parents}:
        found, parents = found | children, children
    return {pid: command for pid, command in found.items() if running in command}


def none_left(family):
    return not family.keys() & {pid for pid, _parent, _command in processes()}


def kill_with_descendants(ancestor):
    family = {ancestor: "", **descendants(ancestor)}
    for pid in family:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    wait_until(lambda: none_left(family), "the killed processes to end", 30)
