import socket
import subprocess
import sys

import pytest

from streetscribe import addresses, home
from tests.pictures import photo
from tests.site import Site


def test_each_site_makes_its_own_private_secret_key_and_keeps_it(tmp_path_factory):
    first, second = tmp_path_factory.mktemp("first"), tmp_path_factory.mktemp("second")
    assert home.secret_key(first) == home.secret_key(first) != home.secret_key(second)
    assert (first / "secret_key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "name", ["DATABASE_URL", "REDIS_URL", "STREETSCRIBE_URL", "STREETSCRIBE_S3_URL", "STREETSCRIBE_SMTP_URL"]
)
def test_a_malformed_setting_is_named_in_one_line_without_its_value(tmp_path, name):
    result = Site(tmp_path, {name: "hunter2@localhost"}).run("export", "x", "--out", "out")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert name in result.stderr
    assert "hunter2" not in result.stderr


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("s3://photos", {"bucket_name": "photos", "location": "", "endpoint_url": None}),
        ("s3://photos/a/b/?region=cn-north-1", {"location": "a/b", "region_name": "cn-north-1"}),
        (
            "https://k:s%2F@[::1]:9000/photos",
            {"endpoint_url": "https://[::1]:9000", "secret_key": "s/", "bucket_name": "photos"},
        ),
    ],
)
def test_a_store_is_named_by_one_address(address, expected):
    options = addresses.storage_settings(address)["OPTIONS"]
    assert {name: options.get(name) for name in expected} == expected


def test_djangos_deployment_check_is_clean_behind_tls(tmp_path):
    site = Site(tmp_path, {"STREETSCRIBE_URL": "https://label.example.org"})
    result = site.run("manage", "check", "--deploy", "--fail-level", "WARNING")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_database_that_is_down_is_one_line(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"postgres://me@127.0.0.1:{closed.getsockname()[1]}/site"
        result = Site(tmp_path, {"DATABASE_URL": address}).run("export", "x", "--out", "out")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "database can't be opened" in result.stderr


def test_with_redis_down_an_import_succeeds_and_says_that_its_follow_up_waits(tmp_path):
    (tmp_path / "a.jpg").write_bytes(photo())
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        site = Site(tmp_path, {"REDIS_URL": f"redis://127.0.0.1:{closed.getsockname()[1]}/0"})
        result = site.run("import", "--no-blur", "Streets", "a.jpg", "--tasks", "full")
    assert (result.returncode, result.stderr.count("\n")) == (0, 1)
    assert "waits until the broker is back" in result.stderr


def test_prepared_statements_can_be_turned_off_for_a_connection_pooler(tmp_path):
    script = (
        "from streetscribe.settings import *; print(DATABASES['default']['OPTIONS']['prepare_threshold'])"
    )
    env = {"DATABASE_URL": "postgres://me@localhost/site?prepare_threshold=off"}
    assert Site(tmp_path, env, program=[sys.executable, "-P"]).run("-c", script).stdout == "None\n"


def test_a_web_process_loads_neither_torch_nor_a_runtime(tmp_path):
    script = "import sys, streetscribe.wsgi; print({'torch', 'openvino', 'onnx'} & set(sys.modules))"
    assert Site(tmp_path, program=[sys.executable, "-P"]).run("-c", script).stdout == "set()\n"


def test_manage_py_offers_the_same_commands_and_djangos(tmp_path, pytestconfig):
    def manage(*arguments):
        command = [sys.executable, "manage.py", *arguments]
        return subprocess.check_output(command, cwd=pytestconfig.rootpath, env=Site(tmp_path).env, text=True)

    assert "--predictions" in manage("evaluate", "--help")
    assert manage("version").startswith("5.2")
