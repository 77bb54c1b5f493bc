"""The stream of batches from full labels."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from mlcore import crops
from mlcore.networks.lines import labelled_track
from mlcore.networks.reader import Reader
from mlcore.networks.recipes import Recipe
from mlcore.networks.threads import cpu_count, prefetch_map
from mlcore.networks.trainable import Batch, Patch
from mlcore.regions import Points
from mlcore.training import augment
from mlcore.training.phrases import phrases
from mlcore.training.samples import Sample, is_legible

CACHED_BYTES, CACHED_PHOTOS = 1100 * 10**6, 192
SPARE_RESOLUTION = 1.25
"""Photos are kept this much larger than the detector sees them, for zooming in."""


@dataclass(frozen=True, slots=True)
class _View:
    copy: Patch
    scale: float
    """From the copy to what the detector sees."""


@dataclass(frozen=True, slots=True)
class _Photo:
    views: list[_View]
    """One for each scale at which the photo is read, the finest first."""
    lines: list[tuple[Points, str]]
    """The tracks and texts to learn, in the first view."""

    def cache_bytes(self) -> int:
        return max(sum(view.copy.pixels.nbytes for view in self.views), CACHED_BYTES // CACHED_PHOTOS)


def _load(sample: Sample, recipe: Recipe, reader: Reader) -> _Photo:
    whole, settings = Patch(sample.load(), sample.lines or ()), reader.settings
    size, spare = whole.pixels.shape[1::-1], SPARE_RESOLUTION * max(recipe.zooms, default=1)
    finer = settings.finer_scales(*size) if recipe.finer_scales else []
    views = []
    for scale in (*finer, settings.scale(*size)):
        copy = augment.downscale(whole, round(spare * max(scale * max(size), settings.max_side)))
        views.append(_View(copy, scale * max(size) / max(copy.pixels.shape[:2])))
    legible = list(filter(is_legible, views[0].copy.lines))
    if not recipe.checks_directions:
        return _Photo(views, [(crops.track_of(line), line.text) for line in legible])
    encoded = reader.encode(views[0].copy.pixels)
    lines = [(labelled_track(encoded, line), line.text) for line in legible]
    return _Photo(views, [*lines, *phrases(lines)])


def _patch(photo: _Photo, recipe: Recipe, rng: Random) -> Patch:
    view = rng.choice(photo.views) if photo.views[1:] else photo.views[0]
    if recipe.zooms:
        return augment.random_crop(view.copy, recipe.patch_side, view.scale * rng.choice(recipe.zooms), rng)
    return augment.random_patch(view.copy, recipe.patch_side, view.scale, rng, bends=recipe.bends)


def full_batches(samples: Sequence[Sample], recipe: Recipe, reader: Reader, seed: int) -> Generator[Batch]:
    """Endless batches without matches, prepared on other threads until the generator is closed."""

    @cached(LRUCache(CACHED_BYTES, _Photo.cache_bytes), lock=Lock())
    def photo(index: int) -> _Photo:
        return _load(samples[index], recipe, reader)

    def prepare(plan: tuple[list[int], int]) -> Batch:
        photos, rng = [photo(index) for index in plan[0]], Random(plan[1])
        patches = [_patch(each, recipe, rng) for each in photos[: recipe.patches]]
        legible = [(each.views[0].copy.pixels, *line) for each in photos for line in each.lines]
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

    return prefetch_map(prepare, plans(), loader_threads())


def _epochs(count: int, seed: int) -> Iterator[int]:
    rng = np.random.default_rng(seed)
    while count:
        yield from map(int, rng.permutation(np.arange(count, dtype=np.int32)))


def loader_threads() -> int:
    return min(max(cpu_count() // 2, 1), 8)
