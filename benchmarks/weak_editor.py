"""Measure how often a simulated tap or stroke in the weak editor gives the sign's name.

The photos have names but no boxes, so the matcher, which is told the name, finds where a person would point.
A photo in which it finds nothing gets a tap in its middle and a stroke across it. Names are compared by
their letters and digits, and a simplified character for a traditional one is wrong.

Each gesture goes to a server with the pretrained model, once for each of three projects: without known names,
with the photos' names among OTHERS, and with OTHERS alone, where a known name can only mislead.
"""

import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from benchmarks import results
from mlcore import crops, matching, photos
from mlcore.formats import label_set
from mlcore.networks.reader import Reader
from mlcore.networks.registry import load_reader
from mlcore.regions import Keyword, Points, as_points
from mlcore.text import fold
from tests.client import Client
from tests.site import Site

MAX_PHOTOS = 1000

Gestures = dict[str, list[Points]]
"""The strokes of a tap, and those of a stroke along each row."""


def rows_of(reader: Reader, pixels: photos.Pixels, name: str) -> list[Points]:
    """Return the track of each row of the name: found whole, in two halves, or loosely."""
    halves = [name[: len(name) // 2], name[len(name) // 2 :]] if len(name) > 3 else []
    for parts, distance in (([name], 1), (halves, 3), ([name], 5)):
        tuned = reader.tuned(replace(reader.settings, max_distance=distance))
        found = [matching.find(tuned, pixels, [Keyword(part)]) for part in parts]
        if found and all(found):
            return [min(matches, key=lambda match: match.distance).track for matches in found]
    return []


def simulate(rows: list[Points], rng: Random) -> Gestures:
    """Tap anywhere in the inner part of a row, and stroke along each with an unsteady hand."""
    tap = [(rng.uniform(0.15, 0.85), rng.uniform(0.2, 0.8))]
    ends = [[(rng.gauss(along, 0.05), rng.gauss(0.5, 0.1)) for along in (0.06, 0.94)] for _ in rows]
    return {
        "tap": [as_points(crops.from_strip(rng.choice(rows), np.array(tap)))],
        "stroke": [
            as_points(crops.from_strip(row, np.array(at))) for row, at in zip(rows, ends, strict=True)
        ],
    }


def gestures_on(reader: Reader, photo: Path, name: str) -> tuple[Gestures, bool]:
    """Return the gestures, and whether the name was found."""
    pixels = photos.decode(photo.read_bytes())
    if rows := rows_of(reader, pixels, name):
        return simulate(rows, Random(photo.stem)), True
    height, width = pixels.shape[:2]
    across = ((0.2 * width, height / 2), (0.8 * width, height / 2))
    return {"tap": [((width / 2, height / 2),)], "stroke": [across]}, False


def open_tasks(admin: Client, title: str, paths: list[Path], known: list[str]) -> Iterator[tuple[str, str]]:
    """Make a project, and open each task as the editor does. Yields its photo's stem and its endpoint."""
    project = admin.post("projects", {"name": title, "unassisted_percent": 0})["id"]
    if known:
        admin.post(f"projects/{project}/names", {"names": known})
    admin.wait(admin.upload(project, {path.name: path.read_bytes() for path in paths}, tasks="weak"))
    cards = admin.get(f"projects/{project}/images?limit={MAX_PHOTOS}")["results"]
    stems = {admin.get(f"images/{card['id']}")["photo"]["key"]: Path(card["name"]).stem for card in cards}
    while held := admin.post(f"projects/{project}/claim", {"kind": "weak"})["assignments"]:
        lease = f"leases/{held[0]['lease']}"
        admin.post(f"{lease}/read-name", {})
        yield stems[held[0]["photo"]["key"]], f"{lease}/read-name"
        admin.post(f"{lease}/skip", {})


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="With images/ and a file of keywords")
    parser.add_argument("others", type=Path, metavar="OTHERS", help="Text file of other names, one a line")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="Every Nth photo, 1,000 at most")
    given = parser.parse_args()
    labels = label_set.read_strict(given.folder / "keywords.json").weak
    paths = sorted((given.folder / "images").iterdir())[:: given.every][:MAX_PHOTOS]
    names = {path.stem: labels[path.stem][0].text for path in paths}
    reader = load_reader(None)
    aimed = {path.stem: gestures_on(reader, path, names[path.stem]) for path in paths}
    own = {fold(name) for name in names.values()}
    others = [line for line in given.others.read_text(encoding="utf-8").splitlines() if fold(line) not in own]
    lists = {"no_list": [], "listed": [*others, *names.values()], "not_listed": others}

    hits: dict[str, list[bool]] = defaultdict(list)
    times: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, Site(Path(scratch)) as site:
        admin = Client(site.url).join(site.setup_link, "admin")
        for title, known in lists.items():
            for stem, endpoint in open_tasks(admin, title, paths, known):
                for gesture, strokes in aimed[stem][0].items():
                    began = time.perf_counter()
                    offers = admin.post(endpoint, {"strokes": strokes})["offers"]
                    times[gesture].append(1000 * (time.perf_counter() - began))
                    right = [fold(offer["text"]) == fold(names[stem]) for offer in offers]
                    hits[f"{title}_{gesture}_first"].append(any(right[:1]))
                    hits[f"{title}_{gesture}_offered"].append(any(right))

    hits["name_located"] = [located for _gestures, located in aimed.values()]
    figures = {key: (f"{key.replace('_', ' ')} (%)", 100 * fmean(found)) for key, found in hits.items()}
    for gesture, spent in times.items():
        figures[f"{gesture}_p95_ms"] = f"{gesture}, p95 (ms)", results.percentile(spent, 95)
    results.show(figures)


if __name__ == "__main__":
    main()
