"""The two streams of training data: full labels, and keywords matched online."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from random import Random

import numpy as np

from mlcore import crops, matching
from mlcore.networks.lines import labelled_track
from mlcore.networks.reader import Reader
from mlcore.networks.recipes import Recipe
from mlcore.networks.threads import cpu_count, prefetch_map
from mlcore.networks.trainable import Batch, LineCrop, Patch
from mlcore.photos import Pixels
from mlcore.regions import Keyword, Points
from mlcore.training import augment
from mlcore.training.phrases import phrases
from mlcore.training.samples import Sample, is_legible

CACHED_PHOTOS = 192
SPARE_RESOLUTION = 1.25
"""Photos are kept this much larger than the detector sees them, for zooming in."""
PHOTOS_AT_ONCE = 4


def full_batches(samples: Sequence[Sample], recipe: Recipe, reader: Reader, seed: int) -> Generator[Batch]:
    """Endless batches without matches, prepared on other threads until the generator is closed."""
    settings = reader.settings

    @lru_cache(CACHED_PHOTOS)
    def photo(index: int) -> tuple[Patch, list[tuple[Points, str]]]:
        sample = samples[index]
        whole = Patch(sample.load(), sample.lines or ())
        small = augment.downscale(
            whole, round(SPARE_RESOLUTION * max(recipe.zooms, default=1) * settings.max_side)
        )
        legible = list(filter(is_legible, small.lines))
        if not recipe.checks_directions:
            return small, [(crops.track_of(line), line.text) for line in legible]
        encoded = reader.encode(small.pixels)
        lines = [(labelled_track(encoded, line), line.text) for line in legible]
        return small, [*lines, *phrases(lines)]

    def view(whole: Patch, rng: Random) -> Patch:
        scale = settings.scale(*whole.pixels.shape[1::-1])
        if recipe.zooms:
            return augment.random_crop(whole, recipe.patch_side, scale * rng.choice(recipe.zooms), rng)
        return augment.random_patch(whole, recipe.patch_side, scale, rng, bends=recipe.bends)

    def prepare(plan: tuple[list[int], int]) -> Batch:
        photos, rng = [photo(index) for index in plan[0]], Random(plan[1])
        patches = [view(each, rng) for each, _lines in photos[: recipe.patches]]
        legible = [(each.pixels, *line) for each, lines in photos for line in lines]
        line_crops = [
            augment.crop_line(*line) for line in rng.sample(legible, min(recipe.lines, len(legible)))
        ]
        return Batch(
            patches, [augment.jitter_line(crop, rng) for crop in line_crops if crop], [], seed=plan[1]
        )

    def plans() -> Iterator[tuple[list[int], int]]:
        rng, order = Random(seed), _epochs(len(samples), seed)
        while True:
            yield list(islice(order, max(recipe.patches, recipe.photos))), rng.getrandbits(64)

    return prefetch_map(prepare, plans(), _loader_threads())


class WeakStream:
    """Matches one weak photo after another with the given reader, and keeps the latest matches.

    Matches only teach the recogniser: the rest of a weak photo is unknown, not background.
    """

    def __init__(self, samples: Sequence[Sample], recipe: Recipe, reader: Reader, seed: int) -> None:
        self._recipe = recipe
        self._count = min(recipe.weak_photos or min(cpu_count(), PHOTOS_AT_ONCE), len(samples))
        side = recipe.weak_side
        self._reader = (
            reader.tuned(replace(reader.settings, min_side=side, max_side=side)) if side else reader
        )
        self._rng = Random(seed)

        def load(index: int) -> tuple[int, Pixels, tuple[Keyword, ...]]:
            sample = samples[index]
            return index, sample.load(), sample.keywords

        self._photos = prefetch_map(load, _epochs(len(samples), seed), _loader_threads(), max(self._count, 2))
        self._recent: dict[int, list[LineCrop]] = {}
        self._most = np.zeros(len(samples), np.uint16)
        self.matched = 0
        """Number of different keywords that have been matched."""

    def match_next(self) -> None:
        """Match a few more photos at once."""
        for index, line_crops in self._reader.map(self._match, islice(self._photos, self._count)):
            # What earlier weights found in this photo no longer counts.
            self._recent.pop(index, None)
            self._recent[index] = line_crops
            if (more := len({crop.text for crop in line_crops}) - int(self._most[index])) > 0:
                self._most[index] += more
                self.matched += more
            if len(self._recent) > self._recipe.match_buffer:
                del self._recent[next(iter(self._recent))]

    def _match(self, photo: tuple[int, Pixels, tuple[Keyword, ...]]) -> tuple[int, list[LineCrop]]:
        index, pixels, keywords = photo
        if reach := self._recipe.nearest_within:
            matches = matching.nearest(self._reader, pixels, keywords, reach)
        else:
            matches = matching.find(self._reader, pixels, keywords)
        line_crops = [
            augment.crop_line(pixels, each.track, each.region.text) for each in matches if each.same_form
        ]
        return index, [crop for crop in line_crops if crop]

    def sample(self) -> list[LineCrop]:
        line_crops = [crop for found in self._recent.values() for crop in found]
        chosen = self._rng.sample(line_crops, min(self._recipe.matches, len(line_crops)))
        return [augment.jitter_line(crop, self._rng) for crop in chosen]

    def close(self) -> None:
        self._photos.close()


def _epochs(count: int, seed: int) -> Iterator[int]:
    rng = np.random.default_rng(seed)
    while count:
        yield from map(int, rng.permutation(np.arange(count, dtype=np.int32)))


def _loader_threads() -> int:
    return min(max(cpu_count() // 2, 1), 8)
