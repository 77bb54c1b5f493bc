"""Binarizing a character's crop into ink and background."""

from collections.abc import Iterator

import cv2
import numpy as np

from mlcore import photos
from mlcore.glyphs.ink import SQUARE, WORK_SIDE, Ink, Plane, normalised
from mlcore.photos import Pixels

MIN_CONTRAST = 12
"""Between ink and background, out of 255."""
MIN_SHARPNESS = 0.15
"""The share of that contrast that an edge must gain within two pixels, which rules out uneven light."""
MIN_COHERENCE = 0.35
NOISE_LIMITS = ((0.78, 0.13), (0.66, 0.3))
"""A crop is noise if it is below both of a pair: Otsu's share of variance, and distant autocorrelation."""


def binarize(pixels: Pixels) -> list[Ink]:
    """Return the plausible binarizations of a crop. Only matching can tell which is right."""
    height, width = (pixels := _trim_margin(pixels)).shape[:2]
    scale = WORK_SIDE / (width * height) ** 0.5
    size = [min(max(round(side * scale), 8), 3 * WORK_SIDE) for side in (width, height)]
    if _is_noise(photos.resized(pixels, min(size[0], width), min(size[1], height))):
        return []
    found = (normalised(plane) for plane in _candidate_masks(photos.resized(pixels, *size)))
    return [ink for ink in found if ink is not None]


def _trim_margin(pixels: Pixels) -> Pixels:
    """Trim a wide margin of plain background, which would leave too few pixels for the character."""
    size = np.array(pixels.shape[1::-1])
    small = photos.resized(pixels, *np.minimum(size, 2 * WORK_SIDE).tolist())
    steps = cv2.morphologyEx(cv2.GaussianBlur(small, (0, 0), 1), cv2.MORPH_GRADIENT, SQUARE).max(axis=2)
    box = cv2.boundingRect((steps >= 0.25 * steps.max()).astype(np.uint8))
    corner, extent = np.reshape(box, (2, 2)) * size / small.shape[1::-1]
    if (extent > 0.6 * size).any():
        return pixels
    margin = 0.15 * extent.max() + 1
    (left, top), (right, bottom) = np.maximum([corner - margin, corner + extent + margin], 0).astype(int)
    return pixels[top:bottom, left:right]


def _is_noise(pixels: Pixels) -> bool:
    """Whether the crop is noise: its pixels are uncorrelated, or correlated only nearby and not two-toned."""
    centred = (pixels - pixels.mean(axis=(0, 1))).astype(np.float32)
    shade = next(_principal_components(centred, 1))
    if _autocorrelation(shade, 1) <= MIN_COHERENCE:
        return True
    above = shade > _otsu(shade)
    between_tones = shade[above].sum() ** 2 / max(above.sum() * (~above).sum(), 1) / shade.var()
    reach = _autocorrelation(shade, max(round(shade.size**0.5 / 10), 1))
    return any(between_tones < tones and reach < likeness for tones, likeness in NOISE_LIMITS)


def _autocorrelation(shade: Plane, step: int) -> float:
    """Return the correlation of pixels `step` apart, across or down, whichever is higher."""
    products = (shade[step:] * shade[:-step], shade[:, step:] * shade[:, :-step])
    return float(max(each.sum() / max(each.size, 1) for each in products) / max(shade.var(), 1e-3))


def _principal_components(colours: Plane, count: int) -> Iterator[Plane]:
    """Project the picture onto each of the first principal components of its colours."""
    flat = colours.reshape(-1, colours.shape[2])
    _variances, axes = np.linalg.eigh(np.cov(flat.T, bias=True))
    return (colours @ axis.astype(np.float32) for axis in axes.T[-count:])


def _candidate_masks(pixels: Pixels) -> Iterator[Ink]:
    """Yield masks thresholded along each principal colour axis, in both polarities and at two levels."""
    # Sharpening keeps the gaps between the strokes of a dense character open.
    sharper = cv2.addWeighted(pixels, 1.8, cv2.GaussianBlur(pixels, (0, 0), 2), -0.8, 0)
    lab = cv2.cvtColor(cv2.GaussianBlur(sharper, (0, 0), 0.7), cv2.COLOR_RGB2LAB).astype(np.float32)
    # Without its lightness, a letter stands out from its own shadow.
    for along in (*_principal_components(lab, 2), *_principal_components(lab[..., 1:], 1)):
        for shade in (along, -along) if np.ptp(along) > MIN_CONTRAST else ():
            for level in (cut := _otsu(shade), _otsu(shade[shade >= cut])):
                if (plane := _soft_threshold(shade, level)) is not None:
                    yield plane


def _otsu(values: Plane) -> float:
    low, span = values.min(), max(float(np.ptp(values)), 1e-3)
    level, _mask = cv2.threshold(((values - low) * (255 / span)).astype(np.uint8), 0, 255, cv2.THRESH_OTSU)
    return float(low + (level + 0.5) * span / 255)


def _soft_threshold(shade: Plane, level: float) -> Ink | None:
    """Threshold with soft edges, dropping specks and parts of neighbouring characters.

    None if implausible.
    """
    mask = shade > level
    rim = np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]])
    if not 0.02 < mask.mean() < 0.8 or rim.mean() > 0.75:
        return None
    if (contrast := shade[mask].mean() - shade[~mask].mean()) < MIN_CONTRAST:
        return None
    steps = cv2.morphologyEx(shade, cv2.MORPH_GRADIENT, SQUARE)
    edge = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_GRADIENT, SQUARE) > 0
    if steps[edge].mean() < MIN_SHARPNESS * contrast:
        return None
    _count, parts, boxes, _centres = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    size = np.array(mask.shape[::-1])
    first, last = boxes[:, :2] / size, (boxes[:, :2] + boxes[:, 2:4]) / size
    marginal = ((first == 0) & (last < 0.15) | (last == 1) & (first > 0.85)).any(axis=1)
    kept = ~marginal & (boxes[:, 4] > 0.003 * mask.sum())
    kept[0] = False
    near = cv2.dilate(kept[parts].astype(np.uint8), SQUARE)
    soft = np.clip(0.5 + 2 * (shade - level) / contrast, 0, 1)
    return np.asarray(255 * soft * near, np.uint8)
