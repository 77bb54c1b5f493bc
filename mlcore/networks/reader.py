"""The interface that a network implements for inference."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace
from typing import Self, cast

from mlcore.names.known import KnownNames
from mlcore.networks.encoded_image import EncodedImage
from mlcore.networks.lines import read_image
from mlcore.networks.manifest import Settings, Unit
from mlcore.networks.threads import Item, Result, map_photos
from mlcore.photos import Pixels
from mlcore.regions import Region


class Reader(ABC):
    """A loaded model. Any number of threads may share one."""

    settings: Settings
    unused_setting: str
    """The setting that means nothing to this network, and isn't worth fitting."""
    distances: tuple[float, ...]
    """The values of `max_distance` to choose from, in rising order."""
    names: KnownNames | None = None
    """The names that settle its doubtful readings. Keywords are matched without them."""

    @abstractmethod
    def encode(self, pixels: Pixels) -> EncodedImage:
        """Wrap a photo for this network, so that boxes can be proposed and read in it."""

    def read(self, pixels: Pixels) -> list[Region]:
        """All the text lines of a photo, in reading order."""
        return read_image(self.encode(pixels))

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result]:
        """The function's results in order, one item per core. Close the generator to stop early."""
        return map_photos(function, items)

    def tuned(self, settings: Settings) -> Self:
        """Return a reader with the same weights and other settings."""
        other = copy.copy(self)
        other.settings = settings
        return other

    def with_unit(self, unit: str) -> Self:
        """Return a reader with the same weights that splits lines into this unit, or as it does if empty."""
        return self.tuned(replace(self.settings, unit=cast(Unit, unit))) if unit else self

    def with_names(self, names: KnownNames | None) -> Self:
        """Return a reader with the same weights, whose doubtful readings these names settle."""
        other = copy.copy(self)
        other.names = names
        return other
