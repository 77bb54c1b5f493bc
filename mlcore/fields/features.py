"""What tells a line's kind: its text, its size and its place."""

import math
import re
import unicodedata
import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mlcore import crops
from mlcore.regions import Region
from mlcore.text import canonical_form

BUCKETS = 2**18
"""Features are hashed, so that a model holds no text of the photos that it has learnt from."""
MAX_CHARACTERS = 60

_SHAPES = ((re.compile(r"[^\W\da-z_]+"), "字"), (re.compile(r"[a-z]+"), "a"), (re.compile(r"\d+"), "0"))

Feature = tuple[str, float]


@dataclass(frozen=True, slots=True)
class PhotoLines:
    """A photo's legible lines."""

    lines: Sequence[Region]
    width: int
    height: int
    keywords: Collection[str] = ()

    def keyword_lines(self) -> list[int]:
        """Return the positions of the lines that hold a keyword, or at least half of one."""
        forms = [form for form in map(canonical_form, self.keywords) if form]
        texts = [canonical_form(line.text) for line in self.lines] if forms else []
        return [
            at
            for at, text in enumerate(texts)
            if any(form in text or (text in form and 2 * len(text) >= len(form)) for form in forms)
        ]


def matrix(photos: Sequence[PhotoLines]) -> csr_array:
    """Return a row for each line of the photos."""
    rows = [features for photo in photos for features in _of_photo(photo)]
    columns = [zlib.crc32(name.encode()) % BUCKETS for row in rows for name, _value in row]
    values = [value for row in rows for _name, value in row]
    return csr_array((values, columns, np.cumsum([0, *map(len, rows)])), (len(rows), BUCKETS), np.float32)


def _of_photo(photo: PhotoLines) -> Iterator[list[Feature]]:
    tracks = list(map(crops.track_of, photo.lines))
    heights = [max(crops.extent(track)[1], 1) for track in tracks]
    tallest, named = max(heights, default=1), set(photo.keyword_lines())
    for at, (line, track, height) in enumerate(zip(photo.lines, tracks, heights, strict=True)):
        x, y = (sum(values) / len(track) for values in zip(*track, strict=True))
        yield [
            *_of_text(line.text),
            ("of the tallest", 2 * height / tallest - 1),
            ("tallest", float(height == tallest)),
            ("size", math.log(20 * height / photo.height) / 2),
            ("down", 2 * y / photo.height - 1),
            ("off centre", abs(2 * x / photo.width - 1)),
            ("vertical", float(crops.is_steep(track))),
            ("keyword", 2.0 * (at in named)),
        ]


def _of_text(written: str) -> list[Feature]:
    form = canonical_form(written[:MAX_CHARACTERS])
    text = f"^{re.sub(r'[0-9]', '0', form)}$"
    grams = {text[at : at + size] for size in (1, 2) for at in range(len(text) - size + 1)} - {"^", "$"}
    shape = unicodedata.normalize("NFKC", written[:MAX_CHARACTERS]).casefold()
    for pattern, mark in _SHAPES:
        shape = pattern.sub(mark, shape)
    digits = text.count("0")
    return [
        *((gram, 2 / math.sqrt(len(grams))) for gram in sorted(grams)),
        (f"whole {form}", 1),
        (f"shape {shape}", 0.5),
        (f"digits {min(digits.bit_length(), 4)}", 1),
        ("digits", digits / max(len(form), 1)),
        ("length", math.log((len(form) + 1) / 5)),
    ]
