"""Measure how the pretrained model reads large photos, beside the same text in photos of the usual size.

A set's photos are scaled to 1,280 pixels: the parts. A panorama is sixteen of them pasted together, so its
text is small. A shifted one has a border on two sides, so that the detector's tiles don't fall on its parts.
A close-up is one of them enlarged to a phone's 4,032 pixels, so its text is large.
"""

import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks import results
from benchmarks.datasets import write_labels
from benchmarks.results import Figures
from benchmarks.runs import Project
from mlcore import photos
from mlcore.batching import batches
from mlcore.formats import label_set
from mlcore.regions import Region, as_points

PART_SIDE, PHONE_SIDE, ACROSS = 1280, 4032, 4
SHIFT = 500, 300

Labelled = tuple[Image.Image, list[Region]]


def scaled(photo: Labelled, side: int) -> Labelled:
    image, lines = photo
    zoom = side / max(image.size)
    resized = image.resize((round(image.width * zoom), round(image.height * zoom)), Image.Resampling.BICUBIC)
    return resized, [replace(line, points=as_points(np.multiply(line.points, zoom))) for line in lines]


def panorama(parts: Sequence[Labelled], shift: tuple[int, int] = (0, 0)) -> Labelled:
    width, height = np.max([image.size for image, _ in parts], axis=0).tolist()
    whole, moved = Image.new("RGB", (shift[0] + ACROSS * width, shift[1] + ACROSS * height), "grey"), []
    for index, (image, lines) in enumerate(parts):
        corner = shift[0] + index % ACROSS * width, shift[1] + index // ACROSS * height
        whole.paste(image, corner)
        moved += [replace(line, points=as_points(np.add(line.points, corner))) for line in lines]
    return whole, moved


def write_set(folder: Path, labelled: Iterable[Labelled]) -> float:
    """Write the photos and their labels, and return their megapixels."""
    (folder / "images").mkdir(parents=True)
    labels, pixels = {}, 0
    for index, (image, labels[str(index)]) in enumerate(labelled):
        image.save(folder / "images" / f"{index}.jpg", quality=95)
        pixels += image.width * image.height
    write_labels(folder / "labels.json", labels)
    return pixels / 10**6


def parts_of(folder: Path, count: int | None) -> Iterator[Labelled]:
    labels = label_set.read_strict(folder / "labels.json").full
    for path in sorted((folder / "images").iterdir())[:count]:
        image = Image.fromarray(photos.decode(path.read_bytes()))
        yield scaled((image, list(labels[path.stem])), PART_SIDE)


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="Folder with images/ and labels.json")
    parser.add_argument("--photos", type=int, help="Use only the first so many")
    given = parser.parse_args()
    parts = list(parts_of(given.folder, given.photos))
    sets = {
        "parts": iter(parts),
        "panoramas": map(panorama, batches(parts, ACROSS**2)),
        "shifted": (panorama(batch, SHIFT) for batch in batches(parts, ACROSS**2)),
        "close_ups": (scaled(part, PHONE_SIDE) for part in parts),
    }
    figures: Figures = {}
    with tempfile.TemporaryDirectory() as scratch:
        project = Project(Path(scratch, "site"), pretrained=True)
        for key, labelled in sets.items():
            megapixels, title = write_set(Path(scratch, key), labelled), key.replace("_", "-").capitalize()
            began = time.perf_counter()
            figures[f"{key}_f"] = f"{title}: end-to-end F", project.score_pretrained(Path(scratch, key))
            figures[f"{key}_rate"] = (
                f"{title}: megapixels a second",
                megapixels / (time.perf_counter() - began),
            )
    results.show(figures)


if __name__ == "__main__":
    main()
