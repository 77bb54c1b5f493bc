"""What every network offers for reading, and the reading of whole photos that is built on it."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable
from typing import Self

from mlcore.networks.lines import read_scene
from mlcore.networks.manifest import Settings
from mlcore.networks.scene import Scene
from mlcore.networks.threads import Item, Result, map_photos
from mlcore.photos import Pixels
from mlcore.regions import Region


class Reader(ABC):
    """A loaded model. Any number of threads may share one."""

    settings: Settings
    ignored: str
    """The setting that means nothing to this network, and isn't worth fitting."""
    distances: tuple[float, ...]
    """The values of `max_distance` to choose from, in rising order."""

    @abstractmethod
    def look(self, pixels: Pixels) -> Scene:
        """The photo as this network sees it: there it proposes boxes and reads them."""

    def read(self, pixels: Pixels) -> list[Region]:
        """All the text lines of a photo, in reading order."""
        return read_scene(self.look(pixels))

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result]:
        """The function's results in order, one item per core. Close the generator to stop early."""
        return map_photos(function, items)

    def tuned(self, settings: Settings) -> Self:
        """The same weights under other settings."""
        other = copy.copy(self)
        other.settings = settings
        return other
