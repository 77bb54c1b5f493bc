"""The two streams of training data: full labels, and keywords matched online."""

from collections.abc import Generator, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from random import Random

from mlcore import matching
from mlcore.networks import Reader
from mlcore.networks.learner import Batch, Cutout, Patch, Recipe
from mlcore.networks.lines import labelled_track
from mlcore.networks.threads import cores, map_ahead
from mlcore.photos import Pixels
from mlcore.regions import Points
from mlcore.training import augment
from mlcore.training.phrases import phrases
from mlcore.training.samples import Sample, is_legible

CACHED_PHOTOS = 192
SPARE_RESOLUTION = 1.25
"""Photos are kept this much larger than the detector sees them, for zooming in."""
PHOTOS_AT_ONCE = 4
RECENT_PHOTOS = 64


def full_batches(samples: Sequence[Sample], recipe: Recipe, reader: Reader, seed: int) -> Generator[Batch]:
    """Endless batches without matches, prepared on other threads until the generator is closed."""
    settings = reader.settings

    @lru_cache(CACHED_PHOTOS)
    def photo(index: int) -> tuple[Patch, list[tuple[Points, str]]]:
        whole = Patch(samples[index].load(), samples[index].lines or ())
        small = augment.shrunk(whole, round(SPARE_RESOLUTION * settings.max_side))
        scene = reader.look(small.pixels)
        lines = [(labelled_track(scene, line), line.text) for line in small.lines if is_legible(line)]
        return small, [*lines, *phrases(lines)]

    def prepare(plan: tuple[list[int], int]) -> Batch:
        photos, rng = [photo(index) for index in plan[0]], Random(plan[1])
        patches = [
            augment.patch(each, recipe.patch_side, settings.scale(*each.pixels.shape[1::-1]), rng)
            for each, _lines in photos
        ]
        legible = [(each.pixels, *line) for each, lines in photos for line in lines]
        cutouts = [augment.cut_out(*line) for line in rng.sample(legible, min(recipe.lines, len(legible)))]
        return Batch(patches, [augment.varied(cutout, rng) for cutout in cutouts if cutout], [])

    def plans() -> Iterator[tuple[list[int], int]]:
        rng = Random(seed)
        order = _epochs(len(samples), rng)
        while True:
            yield list(islice(order, recipe.patches)), rng.getrandbits(64)

    return map_ahead(prepare, plans(), _loader_threads())


class WeakStream:
    """Matches one weak photo after another with the given reader, and keeps the latest matches.

    Matches only teach the recogniser: the rest of a weak photo is unknown, not background.
    """

    def __init__(self, samples: Sequence[Sample], recipe: Recipe, reader: Reader, seed: int) -> None:
        self._count = recipe.matches
        self._samples = samples
        self._reader = reader
        self._rng = Random(seed)
        order = _epochs(len(samples), Random(seed))
        self._photos = map_ahead(lambda index: (index, samples[index].load()), order, _loader_threads())
        self._recent: dict[int, list[Cutout]] = {}
        self._ever: set[tuple[int, str]] = set()

    @property
    def matched(self) -> int:
        """How many different keywords have been matched."""
        return len(self._ever)

    def match_next(self) -> None:
        """Match a few more photos at once."""
        photos = islice(self._photos, min(cores(), len(self._samples), PHOTOS_AT_ONCE))
        for index, cutouts in self._reader.map(self._match, photos):
            # What earlier weights found in this photo no longer counts.
            self._recent.pop(index, None)
            self._recent[index] = cutouts
            self._ever.update((index, cutout.text) for cutout in cutouts)
            if len(self._recent) > RECENT_PHOTOS:
                del self._recent[next(iter(self._recent))]

    def _match(self, photo: tuple[int, Pixels]) -> tuple[int, list[Cutout]]:
        index, pixels = photo
        matches = matching.find(self._reader, pixels, self._samples[index].keywords)
        cutouts = [
            augment.cut_out(pixels, each.track, each.region.text) for each in matches if each.same_form
        ]
        return index, [cutout for cutout in cutouts if cutout]

    def draw(self) -> list[Cutout]:
        cutouts = [cutout for found in self._recent.values() for cutout in found]
        chosen = self._rng.sample(cutouts, min(self._count, len(cutouts)))
        return [augment.varied(cutout, self._rng) for cutout in chosen]

    def close(self) -> None:
        self._photos.close()


def _epochs(count: int, rng: Random) -> Iterator[int]:
    while count:
        yield from rng.sample(range(count), count)


def _loader_threads() -> int:
    return min(max(cores() // 2, 1), 8)
