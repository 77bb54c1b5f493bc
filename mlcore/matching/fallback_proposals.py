"""Extra proposals for a keyword that matches none of the detector's usual ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from mlcore import crops
from mlcore.matching import merged_proposals
from mlcore.networks.encoded_image import Proposal
from mlcore.networks.lines import RecognisedLine
from mlcore.networks.reader import Reader
from mlcore.photos import Pixels
from mlcore.regions import Points, as_points

ZOOMS = (0.5, 1.4)
"""A shop's name is often too large for the detector at the usual scale, and sometimes too small."""
MAX_PIECES = 3
CLOSE_UP_SIDE = 448
MARGIN = 0.25
"""A mask is rough, so its close-up reaches this share of its longer side beyond it."""


def at_other_scales(reader: Reader, pixels: Pixels, min_score: float) -> Iterator[list[Proposal]]:
    for zoom in ZOOMS:
        yield reader.tuned(reader.settings.zoomed(zoom)).encode(pixels).propose(min_score)


def from_pieces(
    reader: Reader, pixels: Pixels, lines: Sequence[RecognisedLine], keyword: str, min_score: float
) -> Iterator[list[Proposal]]:
    """Yield proposals for a keyword that was detected in pieces: extended, joined, or detected close up."""
    if parts := merged_proposals.pieces(lines, keyword)[:MAX_PIECES]:
        longer = [merged_proposals.extend_to_keyword(part, keyword) for part in parts]
        yield longer + merged_proposals.chain_pieces(parts)
        yield close_up(reader, pixels, _window(longer[0].points), min_score)


def from_mask(reader: Reader, pixels: Pixels, mask: Points, min_score: float) -> Iterator[list[Proposal]]:
    """Yield the proposals in a close-up of the mask, and then the mask's own box."""
    yield close_up(reader, pixels, _window(mask), min_score)
    yield [Proposal(crops.box_around(mask), min_score)]


def _window(polygon: Points) -> crops.Path:
    margin = MARGIN * np.ptp(polygon, axis=0).max()
    return np.array([np.min(polygon, axis=0) - margin, np.max(polygon, axis=0) + margin]).clip(0)


def close_up(reader: Reader, pixels: Pixels, corners: crops.Path, min_score: float) -> list[Proposal]:
    """The proposals in the window between a top left and a bottom right corner."""
    (left, top), (right, bottom) = corners.astype(int)
    if not (window := pixels[top:bottom, left:right]).size:
        return []
    near = reader.tuned(replace(reader.settings, min_side=CLOSE_UP_SIDE, max_side=CLOSE_UP_SIDE))
    return [
        Proposal(as_points(np.add(found.points, (left, top))), found.score)
        for found in near.encode(window).propose(min_score)
    ]
