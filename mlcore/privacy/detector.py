"""Finding what to blur in a photo."""

from collections.abc import Callable, Generator, Iterable

from mlcore.geometry import clamped
from mlcore.networks import Reader, load_reader, weights
from mlcore.networks.threads import Item, Result
from mlcore.photos import Pixels
from mlcore.privacy.covers import Cover, is_plate
from mlcore.privacy.faces import FaceFinder


class Detector:
    """The loaded models. Any number of threads may share one."""

    def __init__(self, faces: FaceFinder, reader: Reader) -> None:
        self._faces = faces
        self._reader = reader

    def find(self, pixels: Pixels) -> list[Cover]:
        """The faces and plates of an upright photo, with margins, inside the photo."""
        height, width = pixels.shape[:2]
        plates = [line.points for line in self._reader.read(pixels) if is_plate(line.text)]
        return [
            *(Cover("face", clamped(points, width, height)) for points in self._faces.find(pixels)),
            *(Cover("plate", clamped(points, width, height)) for points in plates),
        ]

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result]:
        """The function's results in order, one item per core. Close the generator to stop early."""
        return self._reader.map(function, items)


def load_detector() -> Detector:
    """Raises ModelUnavailable if the face model or the pretrained text model can't be had."""
    [graph] = weights.locate(weights.FACES)
    return Detector(FaceFinder(graph), load_reader(None))
