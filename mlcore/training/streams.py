"""The stream of batches from full labels."""

from collections.abc import Generator, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from random import Random

import numpy as np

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

CACHED_PHOTOS = 192
SPARE_RESOLUTION = 1.25
"""Photos are kept this much larger than the detector sees them, for zooming in."""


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

    return prefetch_map(prepare, plans(), loader_threads())


def _epochs(count: int, seed: int) -> Iterator[int]:
    rng = np.random.default_rng(seed)
    while count:
        yield from map(int, rng.permutation(np.arange(count, dtype=np.int32)))


def loader_threads() -> int:
    return min(max(cpu_count() // 2, 1), 8)
