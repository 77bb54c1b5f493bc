"""Read and write small data sets: folders with `images/` and an LSVT label file."""

import json
import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean

import PIL.Image

from mlcore.formats import lsvt
from mlcore.regions import Keyword, Region
from mlcore.synth import signs
from mlcore.text import fold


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


def write_subset(
    source: Path, target: Path, labels: Mapping[str, Sequence[Region | Keyword]], keys: list[str]
) -> Path:
    """Copy the photos with these keys, and write their labels."""
    (target / "images").mkdir(parents=True)
    for path in (source / "images").iterdir():
        if path.stem in keys:
            shutil.copy(path, target / "images")
    write_labels(target / "labels.json", {key: labels[key] for key in keys if key in labels})
    return target


def name_scores(readings: Mapping[Path, Path]) -> tuple[float, float]:
    """Return the percentages of photos in which their own name is read, and in which another photo's is.

    `readings` has the file that `read` wrote for each folder.
    """
    texts = []
    for folder, file in readings.items():
        found = json.loads(file.read_bytes())
        texts += [
            (fold(name), "".join(fold(line["transcription"]) for line in found[photo]))
            for photo, name in names_of(folder).items()
        ]
    brands = {name for name, _text in texts}
    wrong = fmean(any(other in text for other in brands - {name}) for name, text in texts)
    return 100 * fmean(name in text for name, text in texts), 100 * wrong
