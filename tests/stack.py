"""A throwaway PostgreSQL and Redis on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.site import free_port, wait_until


def postgres_folder():
    """Where the server's programs are. Debian keeps them off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    found = [path.parent for path in Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    return max(found, key=lambda folder: float(folder.parent.name), default=None)


@contextmanager
def postgres():
    """Yields its URL."""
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
        options = f"-D data -h 127.0.0.1 -p {port} -F -c unix_socket_directories= -c jit=off"
        with _server([programs / "postgres", *options.split()], folder, **account):
            ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
            wait_until(lambda: subprocess.run(ready).returncode == 0, "PostgreSQL", 60)
            yield f"postgres://tests:{password}@127.0.0.1:{port}/postgres"


@contextmanager
def redis():
    """Yields its URL."""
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
    with tempfile.TemporaryDirectory(prefix="streetscribe-redis-") as folder, _server(command, folder):
        wait_until(lambda: listens(port), "Redis", 60)
        yield f"redis://:{password}@127.0.0.1:{port}/0"


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _server(command, folder, **account):
    with (
        Path(folder, "log").open("wb") as log,
        subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, **account) as process,
    ):
        try:
            yield
        finally:
            process.terminate()
