"""Which of the face detector's sightings to blur, and how far around them.

Turned and half-hidden faces score as low as round letters and wheels do, so a faint sighting is
judged by its surroundings: its colour, whether it lies on text, and whether the photo shows people.
"""

from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from mlcore.geometry import shapes
from mlcore.photos import Pixels
from mlcore.privacy.tiles import MAX_SIDE
from mlcore.privacy.yunet import Sightings, YuNet
from mlcore.regions import Points, as_points

SURE, SURE_ON_TEXT = 0.6, 0.8
"""From this score a sighting is a face, whatever its colour and size."""
FAINT_ALONE = 0.25
"""The least score in a photo with no sure face. Beside one, all that the detector reports will do."""
FAINT_SIZE_ALONE, FAINT_SIZE_AMONG_PEOPLE = 0.1, 0.05
"""A faint face is at most this share of the photo's longer side, or else ..."""
FAINT_GROWTH = 1.6
"""... this many times the largest sure one."""
MIN_FAINT_SIZE = 14
SKIN = (0, 131, 85), (255, 185, 135)
"""Bounds in Y, Cr and Cb: any brightness, and any tint from grey-warm to sunburnt."""
SKIN_SHARE = 0.4
ON_TEXT = 0.15
MARGIN = 0.2
TEXT_CLEARANCE = 0.3
"""A margin stays this share of a line's thickness away from it."""
SAME_FACE = 0.4
MIN_SIDE, COARSEST_SIDE = 640, 200
CLOSER = 1.5


def find_faces(network: YuNet, pixels: Pixels, text: Sequence[Points]) -> list[Points]:
    """A polygon around each face. `text` is the photo's lines, which are spared where they can be."""
    longer = max(pixels.shape[:2])
    finest = min(max(longer, MIN_SIDE), MAX_SIDE) / longer
    scales = finest / 2 ** np.arange(1 + int(np.log2(finest * longer / COARSEST_SIDE)))
    seen = np.vstack([network.sight(pixels, scale) for scale in scales])
    if _sure(seen, _on_text(seen, _area_of(text))).any():
        # Only a photo with people in it repays the time of more views.
        more = [network.sight(pixels, finest / 2, mirrored=True)]
        if CLOSER * finest * longer <= MAX_SIDE:
            more.append(network.sight(pixels, CLOSER * finest))
        seen = np.vstack([seen, *more])
    return faces_among(seen, pixels, text)


def faces_among(seen: Sightings, pixels: Pixels, text: Sequence[Points]) -> list[Points]:
    """One polygon for each face that the sightings make likely enough, the surest first."""
    lines, longer = _area_of(text), max(pixels.shape[:2])
    on_text = _on_text(seen, lines)
    sure, sizes = _sure(seen, on_text), np.sqrt(shapely.area(_boxes(seen)))
    if sure.any():
        faint = sizes <= max(FAINT_SIZE_AMONG_PEOPLE * longer, FAINT_GROWTH * sizes[sure].max())
    else:
        faint = (sizes <= FAINT_SIZE_ALONE * longer) & (seen[:, 4] >= FAINT_ALONE)
    faint &= ~on_text & (sizes >= MIN_FAINT_SIZE)
    faint[faint] = [_is_skin(pixels, row) for row in seen[faint]]
    kept, certain = seen[sure | faint], sure[sure | faint]
    outlines = []
    for members in _groups(kept):
        if certain[members[0]]:
            # Faint boxes around a sure face are only less exact.
            members = members[certain[members]]
        cover = _grown(kept[members], pixels) - lines
        if certain[members[0]]:
            cover |= _boxes(kept[members[:1]])[0]
        largest = max(shapely.get_parts(cover), key=shapely.area)
        outlines.append(as_points(shapely.orient_polygons(largest.simplify(0.5)).exterior.coords[:-1]))
    return outlines


def _boxes(seen: Sightings) -> NDArray[np.object_]:
    return np.asarray(shapely.box(*seen[:, :4].T))


def _area_of(text: Sequence[Points]) -> shapely.Geometry:
    lines = shapes(text)
    thickness = 2 * shapely.area(lines) / np.maximum(shapely.length(lines), 1)
    return shapely.union_all(shapely.buffer(lines, TEXT_CLEARANCE * thickness, join_style="mitre"))


def _on_text(seen: Sightings, lines: shapely.Geometry) -> NDArray[np.bool_]:
    boxes = _boxes(seen)
    return np.asarray(shapely.area(shapely.intersection(boxes, lines)) > ON_TEXT * shapely.area(boxes))


def _sure(seen: Sightings, on_text: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray(seen[:, 4] >= np.where(on_text, SURE_ON_TEXT, SURE))


def _is_skin(pixels: Pixels, row: NDArray[np.float64]) -> bool:
    """Whether the middle of the box has the tint of skin. In a photo without colour, anything has."""
    inset = 0.2 * (row[2:4] - row[:2])
    (left, top), (right, bottom) = (row[:2] + inset).astype(int), np.ceil(row[2:4] - inset).astype(int)
    colours = cv2.cvtColor(pixels[top:bottom, left:right], cv2.COLOR_RGB2YCrCb)
    if cv2.inRange(colours, np.array(SKIN[0]), np.array(SKIN[1])).mean() >= 255 * SKIN_SHARE:
        return True
    step = 1 + max(pixels.shape) // 32
    return bool(np.ptp(pixels[::step, ::step], axis=2).max() < 8)


def _groups(seen: Sightings) -> list[NDArray[np.intp]]:
    """The rows that show the same face, best first: one cover for each lets a false one be undone at once."""
    waiting, groups = np.argsort(-seen[:, 4], kind="stable"), []
    areas = (seen[:, 2:4] - seen[:, :2]).prod(axis=1)
    while len(waiting):
        best, others = seen[waiting[0]], seen[waiting]
        sides = np.minimum(others[:, 2:4], best[2:4]) - np.maximum(others[:, :2], best[:2])
        shared = sides.clip(0).prod(axis=1)
        inside = shared > 0.9 * areas[waiting]
        same = inside | (shared > SAME_FACE * (areas[waiting] + areas[waiting[0]] - shared))
        groups.append(waiting[same])
        waiting = waiting[~same]
    return groups


def _grown(seen: Sightings, pixels: Pixels) -> shapely.Polygon:
    """The box around all the sightings and their margins, inside the photo."""
    margins = MARGIN * (seen[:, 2:4] - seen[:, :2])
    corners = [(seen[:, :2] - margins).min(axis=0), (seen[:, 2:4] + margins).max(axis=0)]
    return shapely.box(*np.clip(corners, 0, pixels.shape[1::-1]).round().ravel())
