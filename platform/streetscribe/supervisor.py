"""Keeping child processes running, and stopping them all together."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from mlcore.messages import InputError

STOP_SECONDS = 6
STARTUP_SECONDS = 10
"""A child that exits within this time failed to start, and is not restarted."""


@dataclass(frozen=True, slots=True)
class Program:
    command: list[str]
    stdout: int | None = None
    env: Mapping[str, str] = field(default_factory=dict)
    """Variables added to this process's environment."""


class Child:
    """A command in a process group of its own, so that what it starts can be stopped with it."""

    def __init__(self, program: Program) -> None:
        self.started_at = time.monotonic()
        self.process = subprocess.Popen(
            program.command,
            stdin=subprocess.DEVNULL,
            stdout=program.stdout,
            env={**os.environ, **program.env},
            start_new_session=True,
        )
        # If this process is killed outright, the guard's input ends, and it stops the group.
        self._guard = subprocess.Popen(
            ["sh", "-c", f"read _; kill -TERM -{self.process.pid}"],
            stdin=subprocess.PIPE,
            start_new_session=True,
        )

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, number)

    def reap(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(max(0, deadline - time.monotonic()))
        self.signal(signal.SIGKILL)
        self.process.wait()
        self._guard.kill()
        self._guard.communicate()


def supervise(programs: Mapping[str, Program], announce: Callable[[], bool] = lambda: True) -> None:
    """Run until told to stop, restarting what dies. `announce` is called until it returns True."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())
    children: dict[str, Child] = {}
    announced = False
    try:
        for name, program in programs.items():
            children[name] = Child(program)
        while not stopping.wait(0.5 if announced else 0.05):
            announced = announced or announce()
            for name, child in children.items():
                if (status := child.process.poll()) is None:
                    continue
                if status >= 0 and time.monotonic() - child.started_at < STARTUP_SECONDS:
                    raise InputError(f"The {name} process ended at its start, with status {status}.")
                print(f"The {name} process ended with status {status}; starting it again.", file=sys.stderr)
                child.reap(0)
                children[name] = Child(programs[name])
    finally:
        for child in children.values():
            child.signal(signal.SIGTERM)
        deadline = time.monotonic() + STOP_SECONDS
        for child in children.values():
            child.reap(deadline)
