"""Backgrounds and camera effects for generated signs."""

import colorsys
from random import Random

import cv2
import numpy as np

from mlcore.crops import Path
from mlcore.photos import Pixels

Colour = tuple[int, ...]

LUMA = (0.3, 0.59, 0.11)
MIN_CONTRAST = 90
MAX_CORNER_SHIFT = 0.07
"""The camera moves each corner of the wall by up to this share of the picture's height."""


def random_colour(rng: Random, lightness: tuple[float, float], saturation: float = 1) -> Colour:
    shade = colorsys.hls_to_rgb(rng.random(), rng.uniform(*lightness), rng.uniform(0, saturation))
    return tuple(round(255 * part) for part in shade)


def contrasting_colours(rng: Random) -> tuple[Colour, Colour]:
    dark, light = random_colour(rng, (0.08, 0.33)), random_colour(rng, (0.7, 0.98))
    if np.subtract(light, dark) @ LUMA < MIN_CONTRAST:
        return contrasting_colours(rng)
    return (dark, light) if rng.random() < 0.65 else (light, dark)


def render_wall(width: int, height: int, rng: Random) -> Pixels:
    """Render bricks or tiles with windows, grilles, lamps and cables: patterns that are not text."""
    canvas = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(canvas, (0, 0), (width, height), random_colour(rng, (0.35, 0.8), 0.3), cv2.FILLED)
    thin = max(height // 300, 1)

    def place() -> tuple[int, int]:
        return rng.randrange(width), rng.randrange(height)

    def length(least: float, most: float) -> int:
        return max(round(height * rng.uniform(least, most)), 2)

    joints, course, brick = random_colour(rng, (0.3, 0.7), 0.1), length(0.035, 0.1), length(0.06, 0.2)
    for row, y in enumerate(range(0, height, course) if rng.random() < 0.7 else ()):
        cv2.line(canvas, (0, y), (width, y), joints, thin)
        canvas[y : y + course, row % 2 * brick // 2 :: brick] = joints
    for _ in range(rng.randint(2, 6)):
        (x, y), across, down = place(), length(0.1, 0.45), length(0.1, 0.45)
        frame = random_colour(rng, (0.2, 0.95), 0.3)
        cv2.rectangle(canvas, (x, y), (x + across, y + down), random_colour(rng, (0.1, 0.6), 0.5), cv2.FILLED)
        cv2.rectangle(canvas, (x, y), (x + across, y + down), frame, 2 * thin)
        canvas[y : y + down, x : x + across : length(0.02, 0.2)] = frame
    for _ in range(rng.randint(0, 5)):
        outline = rng.choice((cv2.FILLED, thin, 3 * thin))
        cv2.circle(canvas, place(), length(0.01, 0.07), random_colour(rng, (0.1, 0.9)), outline, cv2.LINE_AA)
    for _ in range(rng.randint(0, 4)):
        cv2.line(canvas, place(), place(), random_colour(rng, (0.05, 0.5), 0.3), thin, cv2.LINE_AA)
    return canvas


def simulate_camera(flat: Pixels, rng: Random) -> tuple[Pixels, Path]:
    """Add perspective, uneven light, blur and noise. Return the picture and the homography."""
    height, width = flat.shape[:2]
    noise = np.random.default_rng(rng.getrandbits(32))
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    moved = corners + noise.uniform(-MAX_CORNER_SHIFT, MAX_CORNER_SHIFT, (4, 2)).astype(np.float32) * height
    view = np.asarray(cv2.getPerspectiveTransform(corners, moved), np.float64)
    seen = cv2.warpPerspective(flat, view, (width, height), borderMode=cv2.BORDER_REPLICATE)
    light = cv2.resize(noise.integers(180, 256, (3, 4), dtype=np.uint8), (width, height))
    lit = cv2.multiply(seen, cv2.cvtColor(light, cv2.COLOR_GRAY2RGB), scale=1 / 240)
    grain = cv2.resize(noise.integers(0, 12, (height // 2, width // 2, 3), dtype=np.uint8), (width, height))
    return np.asarray(cv2.add(cv2.GaussianBlur(lit, (3, 3), rng.uniform(0.3, 0.7)), grain), np.uint8), view
