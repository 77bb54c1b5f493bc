import os
import socket
import sys
from argparse import Namespace
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection

from annotation.jobs.kinds import QUEUES
from mlcore.messages import InputError
from streetscribe.commands import site, worker
from streetscribe.supervisor import Program, supervise

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
THREAD_STACK_BYTES = 16 * 2**20
"""The stack size of Granian's threads.

Rust's default of 2 MB is too small for OpenBLAS to solve 100 equations on two cores.
"""


def run(arguments: Namespace) -> None:
    address = free_address(arguments.host, arguments.port)
    if not 1 <= arguments.processes <= 256:
        raise InputError("--processes must be from 1 to 256.")
    site.start()
    from annotation.accounts.services import invite_first_admin

    secret = invite_first_admin()

    def greeting(url: str) -> str:
        lines = [f"Streetscribe is running at {url}, with its data in {settings.HOME}. Ctrl+C stops it."]
        if secret:
            lines.append(
                f"Create the first admin with this link, which works once:\n\n    {url}/join/{secret}\n"
            )
        if arguments.host in _LOOPBACK_FOR and not settings.PUBLIC_URL:
            lines.append(
                "Other machines are refused until STREETSCRIBE_URL is set to the address that they use."
            )
        return "\n".join(lines)

    serve(address, arguments.port, greeting, arguments.processes, web_only=arguments.web_only)


def free_address(host: str, port: int) -> str:
    """Return the host's IP address, or raise if the port is in use.

    Granian would silently share a port with another Granian server.
    """
    try:
        if not 0 < port < 2**16:
            raise OSError(0, "a port is from 1 to 65535")
        choices = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_rest, address = min(choices, key=lambda choice: choice[0] != socket.AF_INET)
        socket.create_server(address, family=family).close()
    except OSError as error:
        raise InputError(f"Can't listen on {host}, port {port}: {error.strerror}") from None
    return str(address[0])


def serve(
    address: str, port: int, greeting: Callable[[str], str], processes: int = 2, *, web_only: bool = False
) -> None:
    """Run the web server, a worker for each queue and the scheduler; print the greeting once pages load."""
    if not (settings.PAGES / "index.html").exists():
        raise InputError("The pages are not built. Run `make install`.")
    reachable = _LOOPBACK_FOR.get(address, address)
    url = settings.PUBLIC_URL or f"http://{f'[{reachable}]' if ':' in reachable else reachable}:{port}"
    if not settings.PUBLIC_URL and reachable not in ("127.0.0.1", "::1"):
        os.environ["STREETSCRIBE_URL"] = url
    web = [
        sys.executable, "-P", "-m", "granian", "--interface", "wsgi", "--host", address, "--port", str(port),
        "--workers", str(processes), "--blocking-threads", "4", "--no-ws",
        "--respawn-failed-workers", "--workers-kill-timeout", "3", "--log-level", "error",
        "streetscribe.wsgi:application",
    ]  # fmt: skip
    workers = {f"{queue} worker": worker.program([queue]) for queue in QUEUES}

    def announce() -> bool:
        if healthy := _is_healthy(reachable, port):
            print(greeting(url), flush=True)
        return healthy

    connection.close()
    with TemporaryDirectory(prefix="streetscribe-metrics-") as counts:
        env = {"PROMETHEUS_MULTIPROC_DIR": counts, "RUST_MIN_STACK": str(THREAD_STACK_BYTES)}
        programs = {"web": Program(web, env=env)}
        supervise(programs if web_only else programs | workers | {"beat": worker.celery("beat")}, announce)


def _is_healthy(address: str, port: int) -> bool:
    probe = HTTPConnection(address, port, timeout=5)
    try:
        probe.request("GET", "/healthz", headers={"Host": "localhost"})
        return probe.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        probe.close()
