"""Scoring an unlabelled photo for active learning: how likely the model is to misread it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from mlcore import crops
from mlcore.networks.encoded_image import Reading
from mlcore.networks.lines import RecognisedLine, regions_of
from mlcore.networks.reader import Reader
from mlcore.photos import Pixels
from mlcore.prefill import views
from mlcore.text import fold, is_ideograph

SURE = 0.05
"""The model is sure of text that it doubts less than this."""
OTHER_SCRIPTS_WEIGHT = 0.25
"""The weight of other letters in a photo with Chinese text. They are mostly a logo beside the name."""


@dataclass(frozen=True, slots=True)
class ImageScore:
    doubt: float
    """The chance of misreading the prominent text, which a weak label names. It is 1 if none is found."""
    line_doubt: float
    """The chance of misreading or missing the most doubtful line, whatever its size."""
    text: str
    """The letters and digits that the model reads, folded, in reading order."""


def score_image(reader: Reader, pixels: Pixels) -> ImageScore:
    encoded = reader.encode(pixels)
    threshold = encoded.settings.box_threshold
    lines = views.lines_in_view(encoded)
    clear = [line for line in lines if line.proposal.score >= threshold]
    if not (text := "".join(fold(region.text) for region in regions_of(encoded, clear))):
        return ImageScore(1, 1, "")
    return ImageScore(
        prominent_doubt([line.readings[0] for line in lines]),
        max(_line_doubt(line, threshold) for line in lines),
        text,
    )


def prominent_doubt(readings: Sequence[Reading]) -> float:
    """Return the highest chance of misreading a line, each scaled by its thickness beside the thickest's."""
    is_chinese = any(is_ideograph(each) for reading in readings for each in reading.text)
    weight = OTHER_SCRIPTS_WEIGHT if is_chinese else 1
    sizes = [crops.extent(reading.track)[1] for reading in readings]
    doubts = (size * _doubt(reading, weight) for size, reading in zip(sizes, readings, strict=True))
    return float(max(doubts) / max(*sizes, 1))


def _line_doubt(line: RecognisedLine, threshold: float) -> float:
    if line.proposal.score >= threshold:
        return _doubt(line.readings[0])
    # The model would leave this box out. One that reads as a single character is mostly a speck.
    return float(len(fold(line.readings[0].text)) > 1)


def _doubt(reading: Reading, other_scripts_weight: float = 1) -> float:
    """Return the chance that any letter is wrong. A line's mean confidence would hide a single one."""
    if not fold(reading.text):
        return 0.5
    chances = [letter.chance for letter in reading.letters] or [reading.confidence] * len(reading.text)
    return 1 - math.prod(
        chance ** (1 if is_ideograph(character) else other_scripts_weight)
        for character, chance in zip(reading.text, chances, strict=True)
        if fold(character)
    )
