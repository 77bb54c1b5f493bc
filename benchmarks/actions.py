"""Count the editor actions that turn a pre-fill into the true label."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks import results
from benchmarks.results import Figures
from mlcore import photos
from mlcore.formats import label_set
from mlcore.geometry import ious, to_shapely
from mlcore.metrics import MIN_IOU
from mlcore.networks.reader import Reader
from mlcore.networks.registry import load_reader
from mlcore.regions import Region
from mlcore.text import fold

NEW_LINE, FIX, DELETE, ACCEPT = 5, 2, 2, 1

Pairs = list[tuple[Sequence[Region], list[Region]]]


@dataclass
class Effort:
    actions: int = 0
    characters: int = 0
    """Typed or deleted."""


def readings(reader: Reader | None, folder: Path) -> Pairs:
    """Return the true lines of each of a split's photos, and the model's."""
    truth = label_set.read_strict(folder / "labels.json").full
    paths = sorted(path for path in (folder / "images").iterdir() if path.stem in truth)
    if reader is None:
        return [(truth[path.stem], []) for path in paths]
    return list(
        reader.map(lambda path: (truth[path.stem], reader.read(photos.decode(path.read_bytes()))), paths)
    )


def count(pairs: Pairs) -> Effort:
    """Count actions and characters. A box that overlaps enough to count as found is left as it is."""
    effort = Effort()
    for truth, suggested in pairs:
        overlaps = ious(
            to_shapely([line.points for line in truth]), to_shapely([line.points for line in suggested])
        )
        free = np.ones(len(suggested), bool)
        for line, row in zip(truth, overlaps, strict=True):
            wanted = "" if line.illegible else fold(line.text)
            if (row * free).max(initial=0) <= MIN_IOU:
                effort.actions += NEW_LINE
                effort.characters += len(wanted)
                continue
            free[found := int((row * free).argmax())] = False
            edits = 0 if line.illegible else Levenshtein.distance(wanted, fold(suggested[found].text))
            effort.actions += FIX * (line.illegible or edits > 0)
            effort.characters += edits
        effort.actions += DELETE * int(free.sum()) + ACCEPT
    return effort


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="Folder with images/ and labels.json")
    parser.add_argument("--model", type=Path, help="Folder of a trained model (default: the pretrained one)")
    given = parser.parse_args()
    figures: Figures = {}
    for source, reader in (("without", None), ("with", load_reader(given.model))):
        effort = count(readings(reader, given.folder))
        figures[f"actions_{source}"] = f"Actions {source} pre-fill", effort.actions
        figures[f"characters_{source}"] = f"Typed characters {source} pre-fill", effort.characters
    results.show(figures, digits=0)


if __name__ == "__main__":
    main()
