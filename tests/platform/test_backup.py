"""Backups, and the sites of earlier versions."""

import gzip
import io
import json
import shutil
import sqlite3
import tarfile
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from urllib3 import encode_multipart_formdata

from tests.client import Client
from tests.pictures import photo
from tests.platform.crowd import Crowd, staffed
from tests.site import Site, wait_until

pytestmark = pytest.mark.services

DROPPED = ("deletable", "val_prefilled")
"""Fields of the stored answers that depend on the clock, or that the API no longer has."""
STORED = sorted(Path(__file__).with_name("stored").glob("*.tar.xz"))
"""Data folders that released versions made. Add to them, and never make them anew."""
WITH_A_MODEL = [path for path in STORED if not path.name.endswith("-1.tar.xz")]
"""These have a small `csvt` version, most of whose weights are zero so that it packs well."""


def contents(backup):
    rows = gzip.decompress((backup / "database.jsonl.gz").read_bytes()).splitlines()
    files = {
        path.relative_to(backup): path.read_bytes()
        for path in (backup / "files").rglob("*")
        if path.is_file()
    }
    return list(map(json.loads, rows)), files


def succeed(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.both_stacks
def test_a_backup_of_a_site_at_work_restores_to_the_same_on_this_stack(tmp_path, stack_env):
    first, second = tmp_path / "first", tmp_path / "second"
    with Site(tmp_path / "live", command="serve --processes 1") as live:
        admin, path, people = staffed(live, photos=150, people=2)
        admin.post(f"{path}/names", {"names": ["海澜之家", "肯德基"]})
        body, kind = encode_multipart_formdata({"file": ("a.jpg", photo())})
        sent = admin.request("POST", f"{path}/pictures", body=body, headers={"Content-Type": kind}).json()
        picture = admin.download(address := f"{path}/{sent['address']}")
        with Crowd(path, people) as crowd:
            wait_until(lambda: len(crowd.acknowledged) >= 10, "some labels")
            before = set(crowd.acknowledged.values())
            succeed(live, "backup", first)
        assert crowd.setbacks == 0

    restored = Site(tmp_path / "restored", stack_env, "serve --web-only --processes 1")
    succeed(restored, "restore", first)
    succeed(restored, "backup", second)
    assert contents(second) == contents(first)
    assert "already holds data" in restored.run("restore", first).stderr
    with restored:
        admin = Client(restored.url).sign_in("admin")
        images = [
            admin.get(f"images/{card['id']}") for card in admin.get(f"{path}/images?limit=1000")["results"]
        ]
        assert before <= {one["id"] for image in images for one in image["annotations"]}
        assert admin.download(images[0]["photo"]["url"]).startswith(b"\xff\xd8")
        assert [name["text"] for name in admin.get(f"{path}/names")["names"]] == ["肯德基", "海澜之家"]
        assert admin.download(address) == picture
        assert admin.post("projects", {"name": "The next id is free"})["id"] == 2


def test_a_backup_is_updated_in_place_and_damage_is_named(tmp_path):
    site, backup, empty = Site(tmp_path / "site"), tmp_path / "backup", Site(tmp_path / "empty")
    (tmp_path / "a.jpg").write_bytes(photo())
    succeed(site, "import", "Streets", tmp_path / "a.jpg", "--no-blur")
    assert "neither empty nor a backup" in site.run("backup", tmp_path).stderr
    succeed(site, "backup", backup)
    whole = contents(backup)
    (backup / "files" / "erased since.jpg").touch()
    succeed(site, "backup", backup)
    assert "site is empty" in empty.run("backup", backup).stderr
    succeed(other := Site(tmp_path / "another"), "import", "Streets", tmp_path / "a.jpg", "--no-blur")
    assert "another site's backup" in other.run("backup", backup).stderr
    assert contents(backup) == whole
    assert (backup / "database.jsonl.gz").stat().st_mode & 0o077 == 0

    shutil.copytree(backup, tmp_path / "half", ignore=shutil.ignore_patterns("copies"))
    assert "only 0 of its 1 files" in empty.run("restore", tmp_path / "half").stderr
    with closing(sqlite3.connect(other.home / "db.sqlite3")) as database, database:
        database.execute("UPDATE django_migrations SET name = '9999_later' WHERE name = '0002_tries'")
    assert "A later version" in other.run("export", "Streets", "--out", "out").stderr

    shutil.rmtree(site.home / "files")
    assert "Not ready: the files" in site.run("ready").stderr
    assert "has lost" in site.run("backup", tmp_path / "other").stderr
    table = backup / "database.jsonl.gz"
    table.write_bytes(
        gzip.compress(gzip.decompress(table.read_bytes()).replace(b"0001_initial", b"9999_later"))
    )
    assert "later version" in empty.run("restore", backup).stderr
    table.write_bytes(table.read_bytes()[:-20])
    assert "damaged" in empty.run("restore", backup).stderr


def unpacked(archive, folder):
    """The site of an archive, which has the data folder or a backup, and what that version answered."""
    with tarfile.open(archive) as packed:
        packed.extractall(folder, filter="data")
    site = Site(folder / "site", command="serve --web-only --processes 1")
    if (folder / "backup").exists():
        succeed(site, "restore", folder / "backup")
    return site


@pytest.mark.parametrize("archive", STORED, ids=lambda path: path.name)
def test_what_an_earlier_version_stored_opens_whole(tmp_path, archive):
    site = unpacked(archive, tmp_path)
    if archive.name == "folder-1.tar.xz":
        assert "An earlier version" in site.run("backup", tmp_path / "too late").stderr
    with site:
        admin = Client(site.url).sign_in("admin")
        for address, then in json.loads((tmp_path / "answers.json").read_text()).items():
            if address.endswith("/statistics"):
                # Earlier versions left equally frequent characters in the database's order.
                then["frequencies"].sort(key=lambda row: (-row["count"], row["character"]))
            assert within(then, admin.get(address)) == within(then, then), address
        succeed(site, "export", "Streets", "--release", "first", "--out", "out")
    assert (site.home / "out" / "labels.json").read_bytes() == (tmp_path / "labels.json").read_bytes()


@pytest.mark.parametrize("archive", WITH_A_MODEL, ids=lambda path: path.name)
def test_an_earlier_versions_model_reads_as_it_did_downloads_and_trains_on(tmp_path, archive):
    site = unpacked(archive, tmp_path)
    succeed(site, "read", tmp_path / "photos", "--project", "Streets", "--out", "readings.json")
    then, now = (json.loads((folder / "readings.json").read_text()) for folder in (tmp_path, site.home))
    assert len(then["sign_21"]) == 4
    for old, new in zip(then["sign_21"], now["sign_21"], strict=True):
        assert new["transcription"] == old["transcription"]
        assert np.allclose(new["points"], old["points"], atol=2)

    token = json.loads((tmp_path / "secrets.json").read_text())["token"]
    with site:
        script = Client(site.url, {"Authorization": f"Bearer {token}"})
        download = zipfile.ZipFile(io.BytesIO(script.download("projects/1/models/1/download")))
    (stored,) = site.home.glob("files/projects/1/models/*/backbone.onnx")
    assert download.read("backbone.onnx") == stored.read_bytes()

    trained = succeed(site, "train", "Streets", "--network", "csvt", "--steps", "2")
    assert "It went on from version 1." in trained.stdout


@pytest.mark.parametrize("archive", WITH_A_MODEL, ids=lambda path: path.name)
def test_what_an_earlier_version_let_out_is_withheld_after_the_upgrade(tmp_path, archive):
    """It had erased a photo, left open a task whose photo waits, and accepted an unblurred plate."""
    with unpacked(archive, tmp_path) as site:
        admin, newcomer = (Client(site.url).sign_in(name) for name in ("admin", "rae"))
        told = [admin.get(f"projects/1/{what}") for what in ("audit?limit=1000", "jobs", "releases")]
        assert "to_erase" not in json.dumps(told)
        waiting = {admin.get(f"images/{number}")["photo"]["key"] for number in (15, 16)}
        admin.patch("projects/1", {"qualification_tasks": 0})
        given = newcomer.post("projects/1/claim", {"kind": "full", "count": 2})["assignments"]
        assert not waiting & {task["photo"]["key"] for task in given}
        succeed(site, "export", "Streets", "--out", "out")
        assert [cover["kind"] for cover in admin.get("images/13")["covers"]] == ["plate"]
    assert "A12345" not in (site.home / "out" / "labels.json").read_text()


def within(then, now):
    """Today's answer, without the fields that have been added since, or are `DROPPED`."""
    if isinstance(then, dict):
        return {key: within(value, now[key]) for key, value in then.items() if key not in DROPPED}
    return list(map(within, then, now)) + now[len(then) :] if isinstance(then, list) else now
