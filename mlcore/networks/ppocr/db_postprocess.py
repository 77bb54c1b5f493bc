"""DB post-processing, and the training targets that invert it.

The detector marks only the core of each line, a shrunk polygon, so that neighbouring lines stay apart.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from mlcore import crops
from mlcore.geometry import to_shapely
from mlcore.networks import centre_lines
from mlcore.networks.encoded_image import Proposal
from mlcore.networks.manifest import Settings
from mlcore.regions import Points, Region, as_points

Map = NDArray[np.float32]

MAX_PROPOSALS = 2000
MIN_CORE = 3
SUBPIXEL_BITS = 4
FILLED = 0.82
"""A core that fills this much of its rectangle is straight."""
BENT = 1.2
"""A core is bent if the band along it is this many times thinner than a straight one."""
GAP_WEIGHT = 3


def proposals(probability: Map, settings: Settings, scale: tuple[float, float]) -> list[Proposal]:
    """A box around each core of the map, in a photo whose sides are `scale` times the map's."""
    marked = (probability > settings.pixel_threshold).view(np.uint8)
    found = []
    for outline in cv2.findContours(marked, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # Holes wind the other way. Listing only outer outlines would lose text inside a ring of text.
        if cv2.contourArea(outline, oriented=True) > 0:
            continue
        (x, y), (width, height), angle = cv2.minAreaRect(outline)
        # An outline runs through the centres of its pixels.
        width, height = width + 1, height + 1
        if min(width, height) < MIN_CORE:
            continue
        left, top, columns, rows = cv2.boundingRect(outline)
        inside = np.zeros((rows, columns), np.uint8)
        cv2.fillPoly(inside, [outline], 1, offset=(-left, -top))
        score = cv2.mean(probability[top : top + rows, left : left + columns], inside)[0]
        if score >= settings.box_threshold:
            points = None
            if cv2.countNonZero(inside) < FILLED * width * height:
                pixels = np.add(np.argwhere(inside)[:, ::-1], (left + 0.5, top + 0.5), dtype=np.float64)
                points = _curved_polygon(pixels, settings.growth, scale)
            if points is None:
                margins = 2 * _unclip_distance(width, height, settings.growth)
                corners = cv2.boxPoints(((x + 0.5, y + 0.5), (width + margins, height + margins), angle))
                points = crops.from_top_left(as_points(corners * scale))
            found.append(Proposal(points, score))
    return sorted(found, key=lambda proposal: -proposal.score)[:MAX_PROPOSALS]


def _curved_polygon(pixels: crops.Path, growth: float, scale: tuple[float, float]) -> Points | None:
    """Return the curved polygon around a core, or None if a rectangle fits it."""
    band = centre_lines.fit(pixels)
    outline = (
        band.outline(_unclip_distance(band.length, band.thickness, growth)) if band.is_bent(BENT) else None
    )
    return None if outline is None else as_points(outline * scale)


def _unclip_distance(length: float, thickness: float, growth: float) -> float:
    """How far a core grows on each side."""
    return growth * length * thickness / (2 * (length + thickness))


def targets(lines: Sequence[Region], size: tuple[int, int], growth: float) -> tuple[Map, Map]:
    """The map that the detector should give for these lines, and each pixel's weight: 0 where unknown."""
    wanted, known, crowd = np.zeros(size, np.float32), np.ones(size, np.float32), np.zeros(size, np.float32)
    for line, shape in zip(lines, to_shapely([line.points for line in lines]), strict=True):
        margin = _shrink_distance(shape, growth)
        core = shape.buffer(-margin, join_style="mitre")
        if line.illegible or core.buffer(-0.75).is_empty:
            _fill(known, shape, 0)
        else:
            # Filling takes in every pixel that an edge touches, which is half a pixel too much.
            _fill(wanted, core.buffer(-0.5, join_style="mitre"), 1)
        near = np.zeros(size, np.float32)
        _fill(near, shape.buffer(margin, join_style="mitre"), 1)
        crowd += near
    # The few pixels between two neighbours decide whether they become one box or two.
    known[crowd > 1] *= GAP_WEIGHT
    return wanted, np.where(wanted > 0, wanted, known)


def _shrink_distance(shape: shapely.Geometry, growth: float) -> float:
    """How far a box must shrink for `proposals` to grow it back to its size.

    For sides w and h that is the d in d = growth (w - 2d)(h - 2d) / 2(w + h - 4d). DB's own
    shrinking is no such inverse, and gives long lines boxes that are too thin.
    """
    a, b, c = 8 + 4 * growth, (1 + growth) * shapely.length(shape), growth * shapely.area(shape)
    return float(b - math.sqrt(max(b * b - 4 * a * c, 0))) / (2 * a)


def _fill(canvas: Map, shape: shapely.Geometry, value: float) -> None:
    for part in shapely.get_parts(shape):
        if isinstance(part, shapely.Polygon) and not part.is_empty:
            ring = (np.array(part.exterior.coords) - 0.5) * 2**SUBPIXEL_BITS
            cv2.fillPoly(canvas, [ring.round().astype(np.int32)], value, shift=SUBPIXEL_BITS)
