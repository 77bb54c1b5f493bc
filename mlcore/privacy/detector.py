"""Finding what to blur in a photo."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import replace

import numpy as np

from mlcore.geometry import clamped
from mlcore.networks import weights
from mlcore.networks.ppocr import pretrained
from mlcore.networks.ppocr.files import ModelFiles
from mlcore.networks.ppocr.reader import reader_of
from mlcore.networks.reader import Reader
from mlcore.networks.threads import Item, Result
from mlcore.photos import Pixels
from mlcore.privacy.covers import Cover
from mlcore.privacy.faces import find_faces
from mlcore.privacy.plates import find_plates
from mlcore.privacy.tiles import MAX_SIDE, tiles
from mlcore.privacy.yunet import YuNet
from mlcore.regions import Points, as_points

TEXT_SIDE, TEXT_OVERLAP = 1024, 160
TILED_FROM = 1600
"""In a longer photo, a plate that people can read may be too small for the text detector's one view."""
MIN_LINE_SCORE = 0.3


class PrivacyDetector:
    """Finds faces and number plates. Thread-safe."""

    def __init__(self, faces: YuNet, reader: Reader) -> None:
        self._faces = faces
        self._reader = reader.tuned(replace(reader.settings, max_side=TEXT_SIDE))

    def find(self, pixels: Pixels) -> list[Cover]:
        """The faces and plates of an upright photo, with margins, inside the photo."""
        height, width = pixels.shape[:2]
        lines = text_lines(self._reader, pixels)
        faces, plates = find_faces(self._faces, pixels, lines), find_plates(self._reader, pixels, lines)
        return [
            *(Cover("face", points) for points in faces),
            *(Cover("plate", clamped(points, width, height)) for points in plates),
        ]

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result]:
        """The function's results in order, one item per core. Close the generator to stop early."""
        return self._reader.map(function, items)


def load_detector() -> PrivacyDetector:
    """Load the face model and the small text model, or raise ModelUnavailable.

    The site's own choice is not used: it may not read plates, and would then miss them in silence.
    """
    [graph] = weights.locate(weights.FACES)
    files = ModelFiles.pretrained(choice=pretrained.DEFAULT)
    return PrivacyDetector(YuNet(graph), reader_of(files, cpu_only=False))


def text_lines(reader: Reader, pixels: Pixels) -> list[Points]:
    """Detect the photo's text lines.

    A large photo is also tiled, so a line may be returned more than once.
    """
    views = [(0, 0, pixels)]
    if (longer := max(pixels.shape[:2])) > TILED_FROM:
        # A tile is shrunk by this much to TEXT_SIDE.
        reach = max(longer / MAX_SIDE, TILED_FROM / TEXT_SIDE)
        views += tiles(pixels, reach * TEXT_SIDE, reach * TEXT_OVERLAP)
    return [
        as_points(np.add(proposal.points, (left, top)))
        for left, top, view in views
        for proposal in reader.encode(view).propose(MIN_LINE_SCORE)
    ]
