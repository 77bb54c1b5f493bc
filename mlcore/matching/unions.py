"""Boxes for keywords that the detector split over several proposals."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np
from rapidfuzz import fuzz

from mlcore import crops
from mlcore.networks.lines import Line
from mlcore.networks.scene import Proposal
from mlcore.regions import as_points
from mlcore.text import fold, simplify

MIN_LIKENESS = 60
MAX_PIECES = 12
MAX_THICKENING = 1.5
MAX_PITCH = 3.0
"""The most that one character and its gap may take, in line heights."""


def unions(lines: Sequence[Line], keyword: str) -> list[Proposal]:
    """A box around each two lines that could be the keyword's first and last piece."""
    wanted = simplify(fold(keyword))
    texts = [simplify(fold(line.readings[0].text)) for line in lines]
    pieces = [
        (likeness * len(text), line)
        for line, text in zip(lines, texts, strict=True)
        if 0 < len(text) < len(wanted) and (likeness := fuzz.partial_ratio(text, wanted)) >= MIN_LIKENESS
    ]
    best = [line for _, line in sorted(pieces, key=lambda piece: -piece[0])[:MAX_PIECES]]
    joined = (_join(first, second, len(wanted)) for first, second in combinations(best, 2))
    return [proposal for proposal in joined if proposal]


def _join(first: Line, second: Line, characters: int) -> Proposal | None:
    """None unless the two lie in one row or column."""
    box = cv2.minAreaRect(np.array(first.proposal.points + second.proposal.points, dtype=np.float32))
    thickness, length = sorted(box[1])
    thickest = max(crops.extent(line.readings[0].track)[1] for line in (first, second))
    if thickness > MAX_THICKENING * thickest or length > MAX_PITCH * characters * thickest:
        return None
    score = min(first.proposal.score, second.proposal.score)
    return Proposal(crops.from_top_left(as_points(cv2.boxPoints(box))), score)
