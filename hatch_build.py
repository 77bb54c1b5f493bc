"""Builds the pages and the message catalogue into the package. `python hatch_build.py` does it in place."""

import gzip
import shutil
import subprocess
from pathlib import Path
from typing import Any

from babel.messages import mofile, pofile
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent


def compile_catalogues() -> None:
    for source in ROOT.glob("platform/streetscribe/locale/*/LC_MESSAGES/*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            mofile.write_mo(compiled, pofile.read_po(text))


def build_pages() -> None:
    if not (npm := shutil.which("npm")):
        raise SystemExit(
            "Building Streetscribe from source needs Node.js 20.19 or later. A built wheel doesn't."
        )
    frontend = ROOT / "frontend"
    installed = frontend / "node_modules/.package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (frontend / "package-lock.json").stat().st_mtime:
        subprocess.run([npm, "ci", "--include=dev", "--no-audit", "--no-fund"], cwd=frontend, check=True)
    subprocess.run([npm, "run", "--silent", "build"], cwd=frontend, check=True)
    # WhiteNoise sends these to the browsers that take them.
    for asset in list(ROOT.glob("platform/streetscribe/pages/assets/*")):
        Path(f"{asset}.gz").write_bytes(gzip.compress(asset.read_bytes(), mtime=0))


class Hook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogues()
        build_pages()


if __name__ == "__main__":
    compile_catalogues()
    build_pages()
