"""Choosing which face detections to blur, and with what margin.

Turned and half-hidden faces score as low as round letters and wheels do. So a faint detection is judged by
its colour, by whether it lies on text, and by whether the photo shows other people.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from mlcore.geometry import to_shapely
from mlcore.photos import Pixels
from mlcore.privacy.tiles import MAX_SIDE
from mlcore.privacy.yunet import Detections, YuNet
from mlcore.regions import Points, as_points

CONFIDENT, CONFIDENT_ON_TEXT = 0.6, 0.85
"""A detection with this score is a face, whatever its colour and size. Any other is faint."""
SUPPORT_AMONG_PEOPLE, SUPPORT_ALONE = 0.17, 0.35
"""The summed score that a faint face needs, with and without a confident face in the photo."""
SIZE_PER_SCORE = 0.25
"""A faint face's size, as a share of the photo's side, is at most this times its score."""
PEER_SIZE = 1.4
"""A faint face may also be up to this many times as large as the photo's largest confident one."""
MIN_FAINT_SIZE = 16
SKIN = (0, 131, 85), (255, 185, 135)
"""Bounds in Y, Cr and Cb: any brightness, and any tint from grey-warm to sunburnt."""
SKIN_SHARE = 0.4
GREY = 8
"""In a photo without colour, no pixel's channels are this far apart."""
ON_TEXT, TEXT_PER_SCORE = 0.15, 0.5
"""A detection is on text if this share of it is. A faint one may overlap text by this times its score."""
MARGIN = 0.2
TEXT_CLEARANCE = 10
"""A margin stays this many pixels from text, since a change spreads through its JPEG block."""
SAME_FACE_IOU = 0.4
MIN_SIDE, COARSEST_SIDE = 640, 200
"""The first scale is at least MIN_SIDE long. It is then halved, for larger faces, down to COARSEST_SIDE."""
UPSCALE = 1.5


def find_faces(network: YuNet, pixels: Pixels, text: Sequence[Points]) -> list[Points]:
    """Return a polygon around each face, the most confident first, avoiding the text lines where possible."""
    lines, longer = _area_of(text), max(pixels.shape[:2])
    finest = min(max(longer, MIN_SIDE), MAX_SIDE) / longer
    scales = finest / 2 ** np.arange(1 + int(np.log2(finest * longer / COARSEST_SIDE)))
    seen = np.vstack([network.detect(pixels, scale) for scale in scales])
    if _is_confident(seen, lines).any():
        # More scales are worth their time only in a photo with people in it.
        more = [network.detect(pixels, finest / 2, mirrored=True)]
        if UPSCALE * finest * longer <= MAX_SIDE:
            more.append(network.detect(pixels, UPSCALE * finest))
        seen = np.vstack([seen, *more])
    return [as_points(outline.exterior.coords[:-1]) for outline in _outlines(seen, pixels, lines)]


def _outlines(seen: Detections, pixels: Pixels, lines: shapely.Geometry) -> Iterator[shapely.Polygon]:
    sure, sizes = _is_confident(seen, lines), np.sqrt(shapely.area(_boxes(seen)))
    peers = PEER_SIZE * sizes[sure].max(initial=0)
    largest = np.maximum(SIZE_PER_SCORE * seen[:, 4] * max(pixels.shape[:2]), peers)
    largest[seen[:, 4] >= CONFIDENT] = np.inf
    faint = ~sure & (sizes >= MIN_FAINT_SIZE) & (sizes <= largest)
    faint[faint] = _text_share(seen[faint], lines) <= TEXT_PER_SCORE * seen[faint, 4]
    if _has_colour(pixels):
        faint[faint] = [_is_skin(pixels, row) for row in seen[faint]]
    support = SUPPORT_AMONG_PEOPLE if sure.any() else SUPPORT_ALONE
    best_first = np.lexsort((-seen[:, 4], ~sure))
    kept = best_first[(sure | faint)[best_first]]
    seen, sure = seen[kept], sure[kept]
    for members in _group_overlapping(seen):
        if sure[members[0]]:
            # Faint boxes around a confident face are ignored. Its margin avoids text, but its box doesn't.
            cover = (_padded_box(seen[members[sure[members]]], pixels) - lines) | _boxes(seen[members[:1]])[0]
        elif seen[members, 4].sum() >= support:
            cover = _padded_box(seen[members], pixels) - lines
        else:
            continue
        outline = max(shapely.get_parts(cover), key=shapely.area)
        # A polygon has no holes, so text in the middle of a cover would be blurred with it.
        if sure[members[0]] or not outline.interiors:
            yield shapely.orient_polygons(outline.simplify(0.5))


def _boxes(seen: Detections) -> NDArray[np.object_]:
    return np.asarray(shapely.box(*seen[:, :4].T))


def _area_of(text: Sequence[Points]) -> shapely.Geometry:
    return shapely.union_all(shapely.buffer(to_shapely(text), TEXT_CLEARANCE, join_style="mitre"))


def _text_share(seen: Detections, lines: shapely.Geometry) -> NDArray[np.float64]:
    boxes = _boxes(seen)
    return np.asarray(shapely.area(shapely.intersection(boxes, lines)) / shapely.area(boxes))


def _is_confident(seen: Detections, lines: shapely.Geometry) -> NDArray[np.bool_]:
    sure = seen[:, 4] >= CONFIDENT
    sure[sure] = (seen[sure, 4] >= CONFIDENT_ON_TEXT) | (_text_share(seen[sure], lines) <= ON_TEXT)
    return sure


def _has_colour(pixels: Pixels) -> bool:
    step = 1 + max(pixels.shape) // 64
    return bool(np.ptp(pixels[::step, ::step], axis=2).max() >= GREY)


def _is_skin(pixels: Pixels, row: NDArray[np.float64]) -> bool:
    """Whether the middle of the box has the tint of skin."""
    inset = 0.2 * (row[2:4] - row[:2])
    (left, top), (right, bottom) = (row[:2] + inset).astype(int), np.ceil(row[2:4] - inset).astype(int)
    colours = cv2.cvtColor(pixels[top:bottom, left:right], cv2.COLOR_RGB2YCrCb)
    return bool(cv2.inRange(colours, np.array(SKIN[0]), np.array(SKIN[1])).mean() >= 255 * SKIN_SHARE)


def _group_overlapping(seen: Detections) -> list[NDArray[np.intp]]:
    """Group the detections of the same face. With one cover for each group, a false one is easy to remove."""
    waiting, groups = np.arange(len(seen)), []
    areas = (seen[:, 2:4] - seen[:, :2]).prod(axis=1)
    while len(waiting):
        best, others = seen[waiting[0]], seen[waiting]
        sides = np.minimum(others[:, 2:4], best[2:4]) - np.maximum(others[:, :2], best[:2])
        shared = sides.clip(0).prod(axis=1)
        inside = shared > 0.9 * areas[waiting]
        same = inside | (shared > SAME_FACE_IOU * (areas[waiting] + areas[waiting[0]] - shared))
        groups.append(waiting[same])
        waiting = waiting[~same]
    return groups


def _padded_box(seen: Detections, pixels: Pixels) -> shapely.Polygon:
    """Return the box around all the detections and their margins, clipped to the photo."""
    margins = MARGIN * (seen[:, 2:4] - seen[:, :2])
    corners = [(seen[:, :2] - margins).min(axis=0), (seen[:, 2:4] + margins).max(axis=0)]
    left, top, right, bottom = map(float, np.clip(corners, 0, pixels.shape[1::-1]).round().ravel())
    return shapely.box(left, top, right, bottom)
