"""Install Label Studio in a virtual environment of its own, and run it on loopback with PostgreSQL."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks import results, workload
from tests import stack
from tests.client import Client
from tests.site import free_port, wait_until

VERSION = "1.23.2"
ENTRY_POINT = Path(__file__).with_name("entry_point.py")
NO_TELEMETRY = {
    "COLLECT_ANALYTICS": "false",
    "FEATURE_FLAGS_OFFLINE": "true",
    "FRONTEND_SENTRY_DSN": "",
    "LATEST_VERSION_CHECK": "false",
    "SENTRY_DSN": "",
}
UWSGI_OPTIONS = (
    f"--master --processes={workload.WEB_PROCESSES} --lazy-apps --need-app --enable-threads --thunder-lock"
    " --die-on-term --buffer-size=65535 --socket-timeout=600 --add-header=Connection:close --disable-logging"
)


def install(environment: Path) -> None:
    """Create the virtual environment from the package index that pip is set up for, unless it exists."""
    if not any(environment.glob(f"lib/*/site-packages/label_studio-{VERSION}.dist-info")):
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        pip = [str(environment / "bin/python"), "-m", "pip", "install", "--quiet"]
        subprocess.run([*pip, f"label-studio[uwsgi]=={VERSION}"], check=True, stdout=sys.stderr)


class LabelStudio:
    """A new site with an admin and annotators. Its web server runs between `start` and `stop`."""

    def __init__(self, environment: Path, home: Path, database_url: str) -> None:
        self.database_url, self.password = database_url, secrets.token_hex(8)
        self.url = f"http://127.0.0.1:{free_port()}"
        self._programs, self._home, database = environment / "bin", home, urlsplit(database_url)
        self._process: subprocess.Popen[bytes] | None = None
        self._env = NO_TELEMETRY | {
            "BENCHMARK_PASSWORD": self.password,
            "DJANGO_DB": "default",
            "DJANGO_SETTINGS_MODULE": "core.settings.label_studio",
            "HOME": str(home),
            "LABEL_STUDIO_BASE_DATA_DIR": str(home),
            "LANG": "C.UTF-8",
            "LOG_LEVEL": "WARNING",
            "PATH": os.defpath,
            "POSTGRE_HOST": str(database.hostname),
            "POSTGRE_PASSWORD": str(database.password),
            "POSTGRE_PORT": str(database.port),
            "POSTGRE_USER": str(database.username),
            "PYTHONPATH": str(next(environment.glob("lib/*/site-packages/label_studio"))),
        }
        command = [str(self._programs / "python"), "-P", str(ENTRY_POINT), str(1 + workload.ANNOTATORS)]
        created = subprocess.run(command, env=self._env, cwd=home, capture_output=True, text=True)
        if created.returncode:
            raise SystemExit(f"Label Studio could not be set up:\n{created.stderr[-3000:]}")
        self.users = json.loads(created.stdout.splitlines()[-1])
        self.admin, *self.annotators = (
            Client(self.url, {"Authorization": f"Token {user['token']}"}) for user in self.users
        )

    def start(self) -> None:
        address, log_path = urlsplit(self.url).netloc, self._home / "uwsgi.log"
        command = [str(self._programs / "uwsgi"), f"--http-socket={address}", f"--wsgi-file={ENTRY_POINT}"]
        with log_path.open("wb") as log:
            self._process = process = subprocess.Popen(
                [*command, *UWSGI_OPTIONS.split()],
                env=self._env,
                cwd=self._home,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

        def has_started() -> bool:
            if process.poll() is not None:
                raise SystemExit(f"Label Studio did not start:\n{log_path.read_text()[-3000:]}")
            return log_path.read_text().count(" ready in ") >= workload.WEB_PROCESSES

        wait_until(has_started, "Label Studio's web server")

    def stop(self) -> float:
        """Stop the web server, and return the peak memory of its largest process in MB."""
        process, self._process = self._process, None
        if process is None or process.poll() is not None:
            return 0
        process.terminate()
        return results.wait_for_peak_mb(process)


@contextmanager
def running(environment: Path) -> Iterator[LabelStudio]:
    """Run an empty site, on a database with the same settings as Streetscribe's."""
    with (
        stack.postgres(*workload.POSTGRESQL_SETTINGS, durable=True) as database,
        tempfile.TemporaryDirectory() as home,
    ):
        site = LabelStudio(environment, Path(home), database.url)
        try:
            site.start()
            yield site
        finally:
            site.stop()
