"""What training and scoring are given. Nothing here imports torch."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass

from mlcore.metrics import Scores, evaluate
from mlcore.networks import Reader
from mlcore.photos import Pixels
from mlcore.regions import Keyword, Region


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


def taught_texts(samples: Sequence[Sample]) -> list[str]:
    """The texts whose boxes people gave: legible lines, and keywords with a confirmed box."""
    lines = [line.text for sample in samples for line in sample.lines or () if is_legible(line)]
    return lines + [keyword.text for sample in samples for keyword in sample.keywords if keyword.boxes]


def score(reader: Reader, samples: Sequence[Sample]) -> Scores:
    """How well the model reads those of the samples that have full labels."""
    return evaluate(readings(reader, samples))


def readings(reader: Reader, samples: Sequence[Sample]) -> Generator[tuple[Sequence[Region], list[Region]]]:
    """The true lines and the model's, for each sample with a full label."""
    full = (sample for sample in samples if sample.lines is not None)
    return reader.map(lambda sample: (sample.lines or (), reader.read(sample.load())), full)
