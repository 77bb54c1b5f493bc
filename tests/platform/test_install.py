"""The package, built from a copy of the source and installed into an environment of its own."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path

import pytest

from tests.client import Client
from tests.platform.loop import run_loop
from tests.site import Site

pytestmark = pytest.mark.install


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory, pytestconfig):
    """What a commit of the working tree would hold."""
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-zco", "--exclude-standard", cwd=pytestconfig.rootpath).split("\0"):
        if (source := pytestconfig.rootpath / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, copy / name)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    identity = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    run("git", *identity, "commit", "-qm", "Copy", "--no-verify", cwd=copy)
    return copy


def from_wheel(repository, folder):
    """By way of the source distribution, which must hold all that a build needs and no more."""
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder, cwd=repository)
    (sdist,) = folder.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        assert not [
            name for name in archive.getnames() if re.search(r"^[^/]+/(tests|docs)/|node_modules", name)
        ]
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", sdist, cwd=folder)
    (wheel,) = folder.glob("*.whl")
    tops = {name.partition("/")[0] for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name}
    assert tops == {"streetscribe", "annotation", "mlcore"}
    return wheel


def from_git(repository, folder):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_installed_elsewhere_it_serves_its_pages_and_runs_the_loop(
    tmp_path, repository, models_folder, source
):
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    python = tmp_path / "env/bin/python"
    # The dependencies are borrowed, but not their folder's .pth files, which lead to the checkout.
    (packages,) = tmp_path.glob("env/lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(python, "-m", "pip", "install", *options, source(repository, tmp_path), cwd=tmp_path)
    found = run(python, "-c", "import mlcore; print(mlcore.__file__)", cwd=tmp_path)
    assert Path(found).is_relative_to(packages)

    with Site(tmp_path / "home", program=[tmp_path / "env/bin/streetscribe"]) as site:
        visitor = Client(site.url, {"Accept-Language": "zh-CN"})
        assets = re.findall(r'"(/assets/[^"]+)"', visitor.download("/").decode())
        assert assets
        assert all(visitor.download(asset) for asset in assets)
        assert not visitor.request("GET", "nothing").json()["detail"].isascii()
        run_loop(site)
        assert "for version 2" in site.run("train", "街道", "--minutes", 0.1).stdout
