"""Candidates for a character from the recogniser, and merging them with those found by shape."""

from collections.abc import Sequence
from itertools import chain, zip_longest

import cv2
import numpy as np

from mlcore import photos
from mlcore.networks.reader import Reader
from mlcore.photos import Pixels
from mlcore.regions import as_points

HEIGHT, MARGIN = 48, 4


def recognise_character(reader: Reader, crop: Pixels) -> list[str]:
    """Return the recogniser's reading of one character, and then its alternatives, the likeliest first."""
    square = cv2.copyMakeBorder(
        photos.resized(crop, HEIGHT, HEIGHT), 0, 0, MARGIN, MARGIN, cv2.BORDER_REPLICATE
    )
    box = as_points([(0, 0), (HEIGHT + 2 * MARGIN, 0), (HEIGHT + 2 * MARGIN, HEIGHT), (0, HEIGHT)])
    [reading] = reader.encode(np.asarray(square, np.uint8)).recognise([box])
    guesses = reading.text + "".join(doubt.alternatives for doubt in reading.doubts)
    return list(dict.fromkeys(filter(str.isalnum, guesses)))


def interleave(by_model: Sequence[str], by_shape: Sequence[str]) -> list[str]:
    """Alternate the two lists, the model's first: it is mostly right, but knows fewer characters."""
    return list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(by_model, by_shape)))))
