"""Read and write small data sets: folders with `images/` and an LSVT label file."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import PIL.Image

from mlcore.formats import lsvt
from mlcore.regions import Keyword, Region
from mlcore.synth import signs


def names_of(folder: Path) -> dict[str, str]:
    """Return each photo's first keyword, by its stem."""
    labels = json.loads((folder / "keywords.json").read_bytes())
    return {photo: keywords[0]["transcription"] for photo, keywords in labels.items()}


def write_labels(path: Path, labels: Mapping[str, Sequence[Region | Keyword]]) -> None:
    with path.open("wb") as file, lsvt.writer(file) as add:
        for key, entries in labels.items():
            add(key, entries)


def write_signs(
    folder: Path, seeds: Iterable[int], style: signs.Style = signs.DEMO, *, weak: bool = False
) -> Path:
    """Write a generated sign for each seed, with its full or its weak label."""
    (folder / "images").mkdir(parents=True)
    labels = {}
    for seed in seeds:
        sign = signs.generate(seed, style)
        PIL.Image.fromarray(sign.pixels).save(folder / "images" / f"{seed}.jpg", quality=90)
        labels[str(seed)] = [sign.keyword] if weak else sign.lines
    write_labels(folder / "labels.json", labels)
    return folder
