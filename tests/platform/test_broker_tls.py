"""`rediss://` against a Redis on loopback, with a certificate for `localhost` made here."""

import shutil
import subprocess

import pytest
from kombu import Connection
from kombu.exceptions import OperationalError

from mlcore.messages import InputError
from streetscribe import addresses
from tests.pictures import photo
from tests.site import Site, free_port
from tests.stack import Server, listens


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    """Its port, and the certificate that it shows."""
    if not (shutil.which("redis-server") and shutil.which("openssl")):
        pytest.skip("Redis or OpenSSL is not installed")
    folder, port = tmp_path_factory.mktemp("redis"), free_port()
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost"
    names = ["-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([*request.split(), *names], cwd=folder, check=True, capture_output=True)
    files = "--tls-cert-file cert.pem --tls-key-file key.pem --tls-auth-clients no"
    command = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} {files}".split()
    with Server("", [*command, "--save", ""], folder, lambda: listens(port)):
        yield port, folder / "cert.pem"


def connect(address):
    with Connection(addresses.broker_url(address)) as connection:
        connection.ensure_connection(max_retries=0)


def test_a_certificate_must_be_trusted_and_name_the_host(redis):
    port, certificate = redis
    with pytest.raises(OperationalError, match="certificate verify failed"):
        connect(f"rediss://localhost:{port}/0")
    with pytest.raises(OperationalError, match="mismatch"):
        connect(f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}")
    connect(f"rediss://localhost:{port}/0?ssl_ca_certs={certificate}")


def test_only_the_exact_word_turns_the_check_off(redis):
    connect(f"rediss://127.0.0.1:{redis[0]}/0?ssl_cert_reqs=none")
    with pytest.raises(InputError, match="ssl_cert_reqs"):
        addresses.broker_url("rediss://localhost/0?ssl_cert_reqs=Required")


def test_the_program_sends_no_job_to_a_redis_that_it_cannot_trust(redis, tmp_path):
    (tmp_path / "a.jpg").write_bytes(photo())
    site = Site(tmp_path, {"REDIS_URL": f"rediss://localhost:{redis[0]}/0"})
    result = site.run("import", "--no-blur", "Streets", "a.jpg", "--tasks", "full")
    assert "certificate verify failed" in result.stderr
