"""The real `streetscribe` program, run as its users run it."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from streetscribe import home

PROGRAM = (sys.executable, "-P", "-m", "streetscribe")
PATIENCE_SECONDS = 180
SITE_VARIABLES = (*home.SITE_VARIABLES, "STREETSCRIBE_DEMO", "STREETSCRIBE_LOG_FORMAT")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, what="the condition", seconds=PATIENCE_SECONDS):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return value


class Site:
    """A data folder, and inside `with` a server on it. In `env`, None removes a variable."""

    def __init__(self, home: Path, env: dict | None = None, command="serve", program=PROGRAM):
        self.home, self.command, self.program = Path(home), command, [str(part) for part in program]
        inherited = {**os.environ, **dict.fromkeys((*SITE_VARIABLES, "DJANGO_SETTINGS_MODULE"))}
        merged = inherited | {"STREETSCRIBE_HOME": self.home} | (env or {})
        self.env = {name: str(value) for name, value in merged.items() if value is not None}
        self.home.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = self.setup_link = None

    def run(self, *arguments, timeout=900) -> subprocess.CompletedProcess:
        """Another command on the same data folder, to its end."""
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.env,
            cwd=self.home,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=timeout,
        )

    @property
    def output(self):
        """All that the server has printed since it last started."""
        return self._log.read_text()

    def __enter__(self):
        descriptor, name = tempfile.mkstemp(".log", dir=self.home)
        self._log = Path(name)
        with os.fdopen(descriptor, "ab") as log:
            self.process = subprocess.Popen(
                [*self.program, *self.command.split(), "--port", str(self.port)],
                env=self.env,
                cwd=self.home,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(lambda: "is running at" in self.output or self.process.poll() is not None, "a start")
            assert self.process.poll() is None, self.output
        except BaseException:
            self.stop()
            raise
        link = re.search(r"\S+/join/\S+", self.output)
        self.setup_link = link and link.group()
        return self

    def __exit__(self, *error):
        self.stop()
        print(self.output)  # pytest shows it if the test failed

    def stop(self):
        """Press Ctrl+C, and return the exit status."""
        self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()
