import os
import secrets
import signal
from dataclasses import dataclass
from urllib.parse import urlsplit

import psycopg
import pytest

from streetscribe import cli
from tests import stack


@dataclass
class Result:
    status: int
    out: str
    err: str


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs `streetscribe ARGUMENTS` in this process, in the test's folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    monkeypatch.setattr(signal, "signal", lambda number, handler: None)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            cli.main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        code = ended.value.code
        return Result(1, out, f"{err}{code}\n") if isinstance(code, str) else Result(code, out, err)

    return run


@pytest.fixture
def stack_env():
    """For a site of its own: nothing on the embedded stack, or else a new database and a new Redis."""
    if not (server := os.environ.get("STREETSCRIBE_TEST_DATABASE_URL")):
        yield {}
        return
    name = f"site_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as database, stack.redis() as broker:
        database.execute(f"CREATE DATABASE {name}")
        yield {"DATABASE_URL": urlsplit(server)._replace(path=name).geturl(), "REDIS_URL": broker.url}
        database.execute(f"DROP DATABASE {name} WITH (FORCE)")
