"""Schemathesis on the API, with the demo's data behind it. No worker runs, so no job that it starts does."""

import subprocess
import sys
from pathlib import Path

import pytest

from streetscribe import demo
from tests.client import Client
from tests.site import Site

pytestmark = pytest.mark.interop


def test_schemathesis_finds_no_server_error(tmp_path):
    site = Site(tmp_path, command="serve --web-only --processes 1")
    site.run("manage", "migrate").check_returncode()
    site.run("manage", "shell", "-c", "from streetscribe import demo; demo.seed()").check_returncode()
    with site:
        admin = Client(site.url).sign_in("admin", demo.PASSWORD)
        [task] = admin.post("projects/1/claim", {"kind": "full"})["assignments"]
        known = {
            "project_id": 1,
            "lease_id": task["lease"],
            "key": task["photo"]["key"],
            "item_id": admin.post("projects/1/review")["item"]["id"],
            "upload_id": admin.post("projects/1/uploads")["id"],
            "token_id": 99,
        }
        lines = [f'"path.{name}" = "{value}"' for name, value in known.items()]
        (tmp_path / "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))
        options = "--checks not_a_server_error --phases coverage,fuzzing --max-examples 10"
        header = f"Authorization: Bearer {admin.post('tokens', {'name': 'fuzzing'})['secret']}"
        program = Path(sys.executable).with_name("schemathesis")
        command = [
            program,
            "run",
            f"{site.url}/api/schema",
            "--header",
            header,
            *options.split(),
            "--generation-deterministic",
        ]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:]
