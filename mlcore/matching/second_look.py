"""More proposals for a keyword that the detector's usual ones don't hold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from mlcore import crops
from mlcore.matching import unions
from mlcore.networks import Reader
from mlcore.networks.lines import Line
from mlcore.networks.scene import Proposal
from mlcore.photos import Pixels
from mlcore.regions import Points, as_points

ZOOMS = (0.5, 1.4)
"""A shop's name is often too large for the detector at the usual scale, and sometimes too small."""
PIECES = 3
CLOSE_UP_SIDE = 448
MARGIN = 0.25
"""A mask is rough, so its close-up reaches this share of its longer side beyond it."""


def at_other_scales(reader: Reader, pixels: Pixels, min_score: float) -> Iterator[list[Proposal]]:
    for zoom in ZOOMS:
        yield reader.tuned(reader.settings.zoomed(zoom)).look(pixels).propose(min_score)


def from_pieces(
    reader: Reader, pixels: Pixels, lines: Sequence[Line], keyword: str, min_score: float
) -> Iterator[list[Proposal]]:
    """For a keyword of which the detector caught only parts: those made longer, joined, or seen close up."""
    if parts := unions.pieces(lines, keyword)[:PIECES]:
        longer = [unions.lengthened(part, keyword) for part in parts]
        yield longer + unions.chained(parts)
        yield close_up(reader, pixels, _window(longer[0].points), min_score)


def from_mask(reader: Reader, pixels: Pixels, mask: Points, min_score: float) -> Iterator[list[Proposal]]:
    """What the detector sees in a close-up of the mask, and last the mask itself."""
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
        for found in near.look(window).propose(min_score)
    ]
