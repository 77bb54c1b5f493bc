"""Reading one photo at several scales."""

from collections.abc import Sequence
from dataclasses import dataclass

from mlcore.networks.encoded_image import EncodedImage, Reading
from mlcore.networks.lines import RecognisedLine, parts_of, read_lines

THRESHOLD_FACTOR = 0.6
"""Scales the detector's threshold down, since a faint box may still read well or hold a keyword."""
ZOOMS = (0.55, 1.5)
"""The further views: one for text that is too large for the detector, and one for small print."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """A line, phrase or word as one view shows it."""

    reading: Reading
    detection: float
    """The detector's score."""
    view: int


def lines_in_view(encoded: EncodedImage, keywords: Sequence[str] = ()) -> list[RecognisedLine]:
    """Read the photo at the scale of its present settings, faint boxes included."""
    return read_lines(encoded, encoded.propose_all(min_detection(encoded)), keywords)


def candidates(encoded: EncodedImage, usual: Sequence[RecognisedLine], *, quick: bool) -> list[Candidate]:
    """Return the candidates among the usual lines and, unless `quick`, those of the further views."""
    views = [usual, *(_zoomed_lines(encoded, zoom) for zoom in (() if quick else ZOOMS))]
    return [
        Candidate(part, lines[at].proposal.score, view)
        for view, lines in enumerate(views)
        for at, part in parts_of(encoded, lines).parts
    ]


def _zoomed_lines(encoded: EncodedImage, zoom: float) -> list[RecognisedLine]:
    settings = encoded.settings
    encoded.settings = settings.zoomed(zoom)
    try:
        return lines_in_view(encoded)
    finally:
        encoded.settings = settings


def min_detection(encoded: EncodedImage) -> float:
    return THRESHOLD_FACTOR * encoded.settings.box_threshold
