"""Scoring an unlabelled photo for active learning: the model's uncertainty, and the photo's appearance."""

from collections import Counter
from dataclasses import dataclass

import cv2
import numpy as np
import shapely

from mlcore import photos
from mlcore.geometry import to_shapely
from mlcore.metrics import pair_lines
from mlcore.networks.lines import RecognisedLine, read_image, read_lines, regions_of
from mlcore.networks.reader import Reader
from mlcore.photos import Pixels
from mlcore.text import fold

THRESHOLD_FACTOR = 0.6
"""Boxes count from this share of the usual threshold."""
SECOND_ZOOM = 0.7
FAILING_SHARE, UNREADABLE = 0.3, 0.3
DESCRIPTOR_BYTES = 48


@dataclass(frozen=True, slots=True)
class ImageScore:
    boxes: int
    """Number of boxes that the model would suggest."""
    faint: int
    """Number of boxes that it would leave out, as too unlikely or unreadable."""
    undetected: float
    """Estimated number of lines that it fails to find."""
    unread: float
    """Estimated number of lines that it misreads."""
    headline: float
    """The probability that it misreads the largest line, which a weak label would name."""
    characters: str
    """The distinct characters that it reads."""
    look: bytes

    @property
    def detection_fails(self) -> bool:
        count = self.boxes + self.faint
        return not count or self.undetected > FAILING_SHARE * count

    @property
    def reading_fails(self) -> bool:
        return self.headline > UNREADABLE


def score_image(reader: Reader, pixels: Pixels) -> ImageScore:
    """Score a photo by the model's confidence, and by how much its readings differ between two scales."""
    encoded = reader.encode(pixels)
    lines = read_lines(encoded, encoded.propose(THRESHOLD_FACTOR * encoded.settings.box_threshold))
    regions = regions_of(encoded, lines)
    encoded.settings = encoded.settings.zoomed(SECOND_ZOOM)
    changes = Counter(pair.outcome for pair in pair_lines(regions, read_image(encoded)))
    # A single character is mostly a speck. A line that reads as nothing is illegible to people too.
    texts = [line for line in lines if len(fold(line.readings[0].text)) > 1]
    return ImageScore(
        boxes=len(regions),
        faint=sum(_is_left_out(line, reader) for line in lines),
        undetected=changes["missed"]
        + changes["extra"]
        + sum((1 - line.proposal.score) * line.score for line in texts),
        unread=changes["misread"] + sum(4 * line.score * (1 - line.score) for line in texts),
        headline=_largest_line_error(lines),
        characters="".join(sorted({each for region in regions for each in fold(region.text)})),
        look=appearance_descriptor(pixels),
    )


def _is_left_out(line: RecognisedLine, reader: Reader) -> bool:
    return line.proposal.score < reader.settings.box_threshold or line.score < reader.settings.min_score


def _largest_line_error(lines: list[RecognisedLine]) -> float:
    if not lines:
        return 0
    largest = lines[shapely.area(to_shapely([line.proposal.points for line in lines])).argmax()]
    return float(1 - largest.score ** max(len(largest.readings[0].text), 1))


def appearance_descriptor(pixels: Pixels) -> bytes:
    """Describe a photo by the colour and edge strength of nine cells, and by a histogram of its hues."""
    small = photos.resized(pixels, 96, 96)
    lab = cv2.cvtColor(small, cv2.COLOR_RGB2LAB)
    edges = cv2.convertScaleAbs(cv2.Laplacian(lab[..., 0], cv2.CV_16S), alpha=3)
    cells = cv2.resize(np.dstack([lab, edges]), (3, 3), interpolation=cv2.INTER_AREA)
    hue, saturation, _value = cv2.split(cv2.cvtColor(small, cv2.COLOR_RGB2HSV))
    hues = np.bincount(hue.ravel() // 15, saturation.ravel() / 255, 12) / hue.size
    return cells.tobytes() + (255 * np.sqrt(hues)).astype(np.uint8).tobytes()
