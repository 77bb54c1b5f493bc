"""Labelled samples for training and scoring. Nothing here imports torch."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from mlcore.metrics import Scores, Tally, summarise, tally_keywords, tally_lines
from mlcore.networks.reader import Reader
from mlcore.photos import Pixels
from mlcore.regions import Keyword, Region
from mlcore.text import canonical_form

MIN_LINES = 5
"""Full labels with fewer legible lines are too few to train on, and so are fewer weak labels."""
RECURRING, MIN_RECURRING_SHARE = 3, 0.2
"""Signs are learnt by heart if this share of the keywords is on that many photos each, as chains' are."""
MAX_SIGNS = 2048
MIN_SIGN_LETTERS = 2


@dataclass(frozen=True)
class Sample:
    load: Callable[[], Pixels]
    """Called whenever the photo is needed, from any thread."""
    lines: tuple[Region, ...] | None
    """A full label, which is empty for a photo with no text; None if there are only keywords."""
    keywords: tuple[Keyword, ...] = ()


def is_legible(line: Region) -> bool:
    return not line.illegible and bool(line.text.strip())


def legible_lines(samples: Sequence[Sample]) -> int:
    return sum(is_legible(line) for sample in samples for line in sample.lines or ())


@dataclass(frozen=True, slots=True)
class TrainingLabels:
    """The fully and the weakly labelled samples of a run."""

    full: Sequence[Sample]
    weak: Sequence[Sample] = ()
    """There may be millions, so they are only ever taken one at a time."""

    @property
    def weak_share(self) -> float:
        """The share of steps with weak labels at which a weak photo counts no more than a full line."""
        return min(len(self.weak) / max(legible_lines(self.full), 1), 1)

    def texts(self) -> Iterator[str]:
        """Yield the texts that have a box: legible lines, and keywords with a confirmed box."""
        yield from (line.text for sample in self.full for line in sample.lines or () if is_legible(line))
        yield from (keyword.text for sample in self.weak for keyword in sample.keywords if keyword.boxes)

    def keyword_characters(self) -> str:
        return "".join({each for text in self._keyword_texts() for each in text})

    def signs(self) -> tuple[str, ...]:
        """Return the most frequent keywords in canonical form, or none if too few keywords recur."""
        hashes = np.fromiter((crc32(name.encode()) for name in self._sign_names()), np.uint32)
        distinct, counts = np.unique(hashes, return_counts=True)
        if counts[counts >= RECURRING].sum() < MIN_RECURRING_SHARE * len(hashes):
            return ()
        frequent = set(distinct[np.argsort(counts, kind="stable")[-MAX_SIGNS:]].tolist())
        return tuple(sorted({name for name in self._sign_names() if crc32(name.encode()) in frequent}))

    def _sign_names(self) -> Iterator[str]:
        return (name for name in map(canonical_form, self._keyword_texts()) if len(name) >= MIN_SIGN_LETTERS)

    def _keyword_texts(self) -> Iterator[str]:
        return (keyword.text for sample in self.weak for keyword in sample.keywords)

    def keywords(self) -> Iterator[str]:
        """Yield the keywords whose boxes are still to be found."""
        return (each.text for sample in self.weak for each in sample.keywords if each.boxes is None)


def score(reader: Reader, samples: Sequence[Sample]) -> Scores:
    """How well the model reads the samples, of either kind."""
    return score_readings(reader.map(lambda sample: (sample, reader.read(sample.load())), samples))


def score_readings(read: Iterable[tuple[Sample, Sequence[Region]]]) -> Scores:
    """Score the model's lines for each sample, of either kind."""
    return summarise(_tally(sample, lines) for sample, lines in read)


def _tally(sample: Sample, read: Sequence[Region]) -> Tally:
    """Count how the sample was read: by its lines if it has a full label, and otherwise by its keywords."""
    return tally_keywords(sample.keywords, read) if sample.lines is None else tally_lines(sample.lines, read)
