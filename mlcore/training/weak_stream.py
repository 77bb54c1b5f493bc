"""The stream of lines from weak labels: keywords are matched online, by the weights as they are."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

import numpy as np

from mlcore import matching
from mlcore.networks.reader import Reader
from mlcore.networks.recipes import Recipe
from mlcore.networks.threads import cpu_count, prefetch_map
from mlcore.networks.trainable import Batch, LineCrop
from mlcore.photos import Pixels
from mlcore.regions import Keyword
from mlcore.training import augment
from mlcore.training.samples import Sample
from mlcore.training.streams import loader_threads

PHOTOS_AT_ONCE = 4


@dataclass(frozen=True, slots=True)
class WeakPhoto:
    index: int
    pixels: Pixels
    keywords: tuple[Keyword, ...]


@dataclass(frozen=True, slots=True)
class MatchedLine:
    keyword: str
    line: LineCrop
    read_well: bool = False
    """Whether the model is known to have read it right and surely when it was matched."""


class WeakStream:
    """Matches the weak photos in passes, and keeps the matches of the latest ones.

    Matches only teach the recogniser: the rest of a weak photo is unknown, not background.
    """

    def __init__(self, samples: Sequence[Sample], recipe: Recipe, reader: Reader, seed: int) -> None:
        self._samples, self._recipe, self._reader = samples, recipe, reader
        self._count = recipe.weak_photos or min(cpu_count(), PHOTOS_AT_ONCE)
        self._rng = Random(seed)
        self._recent: dict[int, list[MatchedLine]] = {}
        self._photos = self._next_pass()
        self._most = np.zeros(len(samples), np.uint16)
        self.matched = 0
        """Number of different keywords that have been matched."""

    def match_next(self) -> None:
        """Match a few more photos at once."""
        if not (photos := list(islice(self._photos, self._count))):
            self._photos = self._next_pass()
            photos = list(islice(self._photos, self._count))
        for photo, matches in zip(photos, self._match(photos), strict=True):
            # What earlier weights found in this photo no longer counts.
            self._recent.pop(photo.index, None)
            self._recent[photo.index] = matches
            if (more := len({each.keyword for each in matches}) - int(self._most[photo.index])) > 0:
                self._most[photo.index] += more
                self.matched += more
            if len(self._recent) > self._recipe.match_buffer:
                del self._recent[next(iter(self._recent))]

    def add_to(self, batch: Batch) -> Batch:
        """Return the batch with one step's lines from weak labels."""
        matches = [each for found in self._recent.values() for each in found]
        lines = [augment.jitter_line(line, self._rng) for line in self._sample(matches)]
        displaced = len(lines) if self._recipe.matches_displace_lines else 0
        return replace(batch, matches=lines, lines=batch.lines[displaced:])

    def close(self) -> None:
        self._photos.close()

    def _next_pass(self) -> Generator[WeakPhoto]:
        def load(index: int) -> WeakPhoto:
            sample = self._samples[index]
            return WeakPhoto(index, sample.load(), sample.keywords)

        order = np.random.default_rng(self._rng.getrandbits(64)).permutation(
            np.arange(len(self._samples), dtype=np.int32)
        )
        wanted = filter(self._needs_matching, map(int, order))
        yield from prefetch_map(load, wanted, loader_threads(), max(self._count, 2))

    def _needs_matching(self, index: int) -> bool:
        return True

    def _match(self, photos: Sequence[WeakPhoto]) -> list[list[MatchedLine]]:
        reader, side = self._reader, self._recipe.weak_side
        if side:
            reader = reader.tuned(replace(reader.settings, min_side=side, max_side=side))

        def match(photo: WeakPhoto) -> list[MatchedLine]:
            found = matching.nearest(reader, photo.pixels, photo.keywords, self._recipe.nearest_within)
            return cropped(photo, [each for each in found if each.same_form])

        return list(reader.map(match, photos))

    def _sample(self, matches: Sequence[MatchedLine]) -> list[LineCrop]:
        return [each.line for each in self._rng.sample(matches, min(self._recipe.matches, len(matches)))]


def cropped(photo: WeakPhoto, matches: Sequence[matching.Match]) -> list[MatchedLine]:
    lines = (augment.crop_line(photo.pixels, each.track, each.region.text) for each in matches)
    return [MatchedLine(line.text, line) for line in lines if line]
