"""Measure what a list of known names does for the pretrained model, and how fast a million are looked up.

DATA_FOLDER holds brands/SPLIT/images and brands/SPLIT/keywords.json for train, val and unseen,
mtwi/val/images with mtwi/val/labels.json, and text/sign_lines.txt. The list is the brands' names among those
lines. A name counts as read if it is in the photo's lines, joined in their order. The large list adds
generated names, each a few of the lines' characters before one of the lines.
"""

import json
import random
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote

from benchmarks import results
from benchmarks.datasets import name_scores, names_of
from benchmarks.results import Figures
from mlcore.names.index import MAX_NAMES
from mlcore.text import fold
from tests import stack
from tests.platform.crowd import staffed
from tests.site import Site

PROJECT = "Streets"
LOOKUPS = 400


def run(site: Site, *arguments: object) -> tuple[str, float, float]:
    """Run a command, and return its output, its seconds and its peak memory in MB."""
    began = time.perf_counter()
    with tempfile.TemporaryFile() as out:
        command = [*site.program, *map(str, arguments)]
        process = subprocess.Popen(command, env=site.env, cwd=site.home, stdout=out, stderr=out)
        peak_mb = results.wait_for_peak_mb(process)
        out.seek(0)
        output = out.read().decode()
    if process.returncode:
        raise SystemExit(output)
    return output, time.perf_counter() - began, peak_mb


def import_names(site: Site, names: set[str]) -> tuple[float, float]:
    (site.home / "names.txt").write_text("\n".join(["name", *names]), "utf-8")
    return run(site, "import", PROJECT, "--names", "names.txt")[1:]


def measure_reading(site: Site, data: Path, key: str, title: str, *options: str) -> Figures:
    read = ("--project", PROJECT, "--out", "read.json", *options)
    readings = {}
    for folder in (data / "brands/val", data / "brands/unseen"):
        run(site, "read", folder / "images", *read)
        readings[folder] = (site.home / "read.json").replace(site.home / f"{folder.name}.json")
    names_read, wrong = name_scores(readings)
    _output, seconds, peak_mb = run(site, "read", data / "mtwi/val/images", *read)
    truth = data / "mtwi/val/labels.json"
    scores = json.loads(run(site, "evaluate", "--truth", truth, "--predictions", "read.json", "--json")[0])
    return {
        f"{key}read": (f"{title}: names read, %", names_read),
        f"{key}wrong_name": (f"{title}: another photo's name read, %", wrong),
        f"{key}f": (f"{title}: end-to-end F on mtwi", scores["end_to_end_f"]),
        f"{key}read_s": (f"{title}: reading mtwi, with start-up, s", seconds),
        f"{key}read_mb": (f"{title}: reading mtwi, peak MB", peak_mb),
    }


def generated(names: set[str], count: int) -> set[str]:
    chance, lines, more = random.Random(0), sorted(names), set(names)
    characters = "".join(map(fold, lines))
    while len(more) < count:
        more.add("".join(chance.choices(characters, k=chance.randint(2, 3))) + chance.choice(lines)[:8])
    return more


def lookup_times(site: Site, names: list[str]) -> list[float]:
    """Time completions over HTTP, of one to four characters from the start or the inside of a name."""
    chance, times = random.Random(0), []
    with site:
        (_admin, path, (person,)) = staffed(site, photos=1, people=1)
        lease = person.post(f"{path}/claim", {"kind": "full"})["assignments"][0]["lease"]
        import_names(site, set(names))
        for name in chance.choices(names, k=LOOKUPS):
            start = chance.choice([0, chance.randrange(len(fold(name)))])
            typed, began = fold(name)[start : start + chance.randint(1, 4)], time.perf_counter()
            if not person.get(f"leases/{lease}/names?text={quote(typed)}")["names"]:
                raise SystemExit(f"Nothing completes {typed}.")
            times.append(1000 * (time.perf_counter() - began))
    return times


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER", help="Folder of data sets")
    parser.add_argument("--scale", type=float, default=1, help="Share of a million (default: %(default)s)")
    parser.add_argument(
        "--only", nargs="+", choices=["plain", "list", "large", "lookup"], help="Parts to run (default: all)"
    )
    parser.add_argument("--postgres", action="store_true", help="Look up on a PostgreSQL that it starts")
    arguments = parser.parse_args()
    data, parts = arguments.data.resolve(), arguments.only or ["plain", "list", "large", "lookup"]
    names = set((data / "text/sign_lines.txt").read_text("utf-8").splitlines())
    names |= {name for split in ("train", "unseen") for name in names_of(data / "brands" / split).values()}
    names = set(filter(fold, names))
    large = generated(names, results.scaled(MAX_NAMES, arguments.scale))

    figures: Figures = {}
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as servers:
        if {"plain", "list", "large"} & set(parts):
            import_names(site := Site(Path(scratch, "reading")), names)
        if "plain" in parts:
            figures |= measure_reading(site, data, "plain_", "No names", "--no-names")
        if "list" in parts:
            figures |= measure_reading(site, data, "", f"{len(names):,} names")
        if "large" in parts:
            seconds, peak_mb = import_names(site, large)
            figures["import_s"] = f"{len(large):,} names: import, s", seconds
            figures["import_mb"] = f"{len(large):,} names: import, peak MB", peak_mb
            figures |= measure_reading(site, data, "large_", f"{len(large):,} names")
        if "lookup" in parts:
            env = {"DATABASE_URL": servers.enter_context(stack.postgres()).url} if arguments.postgres else {}
            times = lookup_times(Site(Path(scratch, "lookup"), env, "serve --processes 1"), sorted(large))
            for key, percent in (("median", 50), ("p95", 95), ("max", 100)):
                figures[f"lookup_{key}_ms"] = f"Completion, {key}, ms", results.percentile(times, percent)
    results.show(figures)


if __name__ == "__main__":
    main()
