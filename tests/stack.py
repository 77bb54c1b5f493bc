"""A throwaway PostgreSQL and Redis on loopback."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.platform.processes import kill_with_descendants
from tests.site import free_port, wait_until


def postgres_folder():
    """Where the server's programs are. Debian keeps them off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = [path.parent for path in Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    return max(found, key=lambda folder: float(folder.parent.name), default=None)


class Server:
    """Runs inside `with`. It can be killed and started again."""

    def __init__(self, url, command, folder, is_up, **options):
        self.url, self._command, self._folder, self._is_up, self._options = (
            url,
            command,
            folder,
            is_up,
            options,
        )

    def start(self):
        with Path(self._folder, "log").open("ab") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._folder, stdout=log, stderr=log, **self._options
            )
        wait_until(lambda: self.process.poll() is not None or self._is_up(), str(self._command[0]), 120)
        assert self.process.poll() is None, Path(self._folder, "log").read_text()[-2000:]

    def kill(self):
        kill_with_descendants(self.process.pid)
        self.process.wait()

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *error):
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(5)
        except subprocess.TimeoutExpired:
            self.kill()


@contextmanager
def postgres(*settings, durable=False):
    programs, port, password = postgres_folder(), free_port(), secrets.token_hex(8)
    # PostgreSQL refuses to run as root.
    account = {"user": "nobody"} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory(prefix="streetscribe-postgres-") as folder:
        if account:
            shutil.chown(folder, **account)
        Path(folder, "password").write_text(password)
        Path(folder, "password").chmod(0o644)
        setup = "-D data -U tests --pwfile password --auth scram-sha-256 -E UTF8 --no-locale --no-sync"
        subprocess.run(
            [programs / "initdb", *setup.split()],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **account,
        )
        options = f"-D data -h 127.0.0.1 -p {port} -c unix_socket_directories= -c fsync={durable}"
        ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
        url = f"postgres://tests:{password}@127.0.0.1:{port}/postgres"
        command = [programs / "postgres", *options.split(), *settings]
        with Server(url, command, folder, lambda: subprocess.run(ready).returncode == 0, **account) as server:
            yield server


@contextmanager
def redis():
    port, password = free_port(), secrets.token_hex(8)
    command = [
        "redis-server",
        "--bind",
        "127.0.0.1",
        "--port",
        str(port),
        "--requirepass",
        password,
        "--save",
        "",
    ]
    with (
        tempfile.TemporaryDirectory(prefix="streetscribe-redis-") as folder,
        Server(f"redis://:{password}@127.0.0.1:{port}/0", command, folder, lambda: listens(port)) as server,
    ):
        yield server


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
