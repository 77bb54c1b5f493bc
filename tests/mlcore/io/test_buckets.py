import os
import socket

import pytest

from mlcore.io import buckets
from mlcore.messages import InputError


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch, tmp_path):
    """No settings of this machine's, and a failure in place of any connection that would leave it."""
    for name in [name for name in os.environ if name.startswith("AWS_") or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    resolve = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        if host != "127.0.0.1":
            pytest.fail(f"{host} was asked for")
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture
def s3(monkeypatch):
    import boto3
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.get_host_and_port()[1]}")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "test")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "test")
    client = boto3.Session().client("s3")
    client.create_bucket(Bucket="photos")
    for key in ("day/", "day/招牌 é%20#1+.JPG", "day/b/1.jpg", "day/.DS_Store", "day2/1.jpg"):
        client.put_object(Bucket="photos", Key=key, Body=key.encode())
    yield client
    server.stop()


def contents(url):
    return {source.name.as_posix(): source.read(100).decode() for source in buckets.list_sources(url)}


@pytest.mark.interop
def test_a_prefix_is_a_folder_or_one_file(s3):
    day = {name: f"day/{name}" for name in ("招牌 é%20#1+.JPG", "b/1.jpg")}
    assert contents("s3://photos/day") == contents("s3://photos/day/") == day
    assert contents("s3://photos/day/b/1.jpg") == {"1.jpg": "day/b/1.jpg"}
    assert len(contents("s3://photos")) == 3


@pytest.mark.interop
def test_what_is_missing_is_named(s3):
    with pytest.raises(InputError, match="s3://photos/da does not exist"):
        buckets.list_sources("s3://photos/da")
    with pytest.raises(InputError, match=r"s3://other: .*bucket does not exist"):
        buckets.list_sources("s3://other")
    (source,) = buckets.list_sources("s3://photos/day2")
    s3.delete_object(Bucket="photos", Key="day2/1.jpg")
    with pytest.raises(InputError, match="key does not exist"):
        source.read(100)


def test_without_credentials_only_the_endpoint_is_asked_and_its_silence_is_one_line(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(InputError, match=r"^s3://photos: S3 failed \(Could not connect.*credentials\.$"):
            buckets.list_sources("s3://photos")


@pytest.mark.parametrize("url", ["s3://", "s3:///day", "photos/day"])
def test_an_address_needs_a_bucket(url):
    with pytest.raises(InputError, match="s3://bucket/prefix"):
        buckets.list_sources(url)
