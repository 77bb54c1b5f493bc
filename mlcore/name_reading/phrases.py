"""Cutting a sign's lines into phrases, and joining those that may form one name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mlcore import crops
from mlcore.names.lattice import Lattice
from mlcore.networks.encoded_image import Letter, Reading
from mlcore.networks.line_splitting import part_of
from mlcore.networks.settling import lattice_of
from mlcore.regions import Point
from mlcore.text import fold, is_ideograph

MIN_WORD = 3
"""Fewer letters beside Chinese characters belong to the Chinese name, as in 北欧E家."""
MAX_SIZE_RATIO = 1.7
"""Two pieces of one name differ in thickness by no more than this factor."""
MAX_GAP_IN_ROW, MAX_GAP_BETWEEN_ROWS = 1.0, 0.5
"""In line thicknesses."""
MIN_FLUSH = 0.65
"""Two rows are a block if they run side by side for this share of their joint length."""
MAX_BLOCK_CHARACTERS = 8
STRAY_CHANCE = 0.8
"""A first or last character that is less probable than this may be a logo."""
SLACK = 0.3
"""A stroke may stop this many line thicknesses short of the middle of a Chinese character."""


@dataclass(frozen=True, eq=False)
class Phrase:
    """Pieces of lines in reading order, which may be one name."""

    pieces: tuple[Reading, ...]

    @cached_property
    def text(self) -> str:
        """The pieces' text, without spaces between Chinese characters, which only reflect letter spacing."""
        words = [word for piece in self.pieces for word in piece.text.split()]
        gaps = ["" if is_ideograph(a[-1]) and is_ideograph(b[0]) else " " for a, b in pairwise(words)]
        return "".join(word + gap for word, gap in zip(words, [*gaps, ""], strict=True))

    @property
    def confidence(self) -> float:
        return fmean([piece.confidence for piece in self.pieces], [len(piece.text) for piece in self.pieces])

    @cached_property
    def shape(self) -> BaseGeometry:
        return shapely.MultiPoint([point for piece in self.pieces for point in piece.track]).convex_hull

    @property
    def thickness(self) -> float:
        return max(crops.extent(piece.track)[1] for piece in self.pieces)

    @property
    def is_chinese(self) -> bool:
        return any(map(is_ideograph, self.text))

    @property
    def is_doubtful(self) -> bool:
        return any(piece.doubts for piece in self.pieces)

    @property
    def lattice(self) -> Lattice:
        return Lattice.joined([lattice_of(piece) for piece in self.pieces])

    @property
    def middle(self) -> Point:
        return self.shape.centroid.x, self.shape.centroid.y

    def overlaps(self, other: "Phrase") -> bool:
        return bool((self.shape & other.shape).area > min(self.shape.area, other.shape.area) / 2)

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase(self.pieces + other.pieces)


def joined(parts: Sequence[Phrase]) -> list[Phrase]:
    """Return the parts as one phrase, or nothing if there are none."""
    return [Phrase(tuple(piece for part in parts for piece in part.pieces))] if parts else []


def whole_line(reading: Reading) -> list[Phrase]:
    """Return the line without the marks at its ends, or nothing if it has only marks."""
    return _phrases(reading, [(0, len(reading.text))])


def split_by_script(reading: Reading) -> list[Phrase]:
    """Cut a line where Chinese meets a word in another script, as in "HLA 海澜之家"."""
    kinds = "".join("C" if is_ideograph(one) else "w" if one.isalpha() else "." for one in reading.text)
    words = [found.span() for found in re.finditer(r"w[w.]*w", kinds) if found[0].count("w") >= MIN_WORD]
    cuts = [0, *(cut for word in words for cut in word), len(kinds)] if "C" in kinds else [0, len(kinds)]
    return _phrases(reading, list(pairwise(cuts)))


def without_doubtful_ends(phrase: Phrase) -> list[Phrase]:
    """Return the phrase without its first or last characters, where they may be a logo or another word."""
    shorter = []
    first, last = phrase.pieces[0], phrase.pieces[-1]
    if count := _stray_count(first.text, first.letters):
        shorter += [
            Phrase(one.pieces + phrase.pieces[1:]) for one in _phrases(first, [(count, len(first.text))])
        ]
    if count := _stray_count(last.text[::-1], last.letters[::-1]):
        shorter += [
            Phrase(phrase.pieces[:-1] + one.pieces) for one in _phrases(last, [(0, len(last.text) - count)])
        ]
    return shorter


def _stray_count(text: str, letters: Sequence[Letter]) -> int:
    """Count the characters at the start that may not belong to the Chinese after them."""
    chinese = [at for at, character in enumerate(text) if is_ideograph(character)]
    if len(chinese) < 2 or not letters:
        return 0
    return chinese[0] or int(len(chinese) > 2 and letters[0].chance < STRAY_CHANCE)


def along_stroke(reading: Reading, path: crops.Path) -> list[Phrase]:
    """Return the part of a line that lies between a stroke's ends."""
    if len(reading.letters) < 2:
        return whole_line(reading)
    middles = crops.from_strip(reading.track, np.array([(one.place, 0.5) for one in reading.letters]))
    ahead = crops.tangents(path)
    beyond = np.maximum((path[0] - middles) @ ahead[0], (middles - path[-1]) @ ahead[-1])
    slack = crops.extent(reading.track)[1] * np.where(list(map(crops.is_wide, reading.text)), SLACK, 0)
    covered = np.flatnonzero(beyond <= slack)
    return _phrases(reading, [(covered[0], covered[-1] + 1)]) if len(covered) else []


def _phrases(reading: Reading, spans: Sequence[tuple[int, int]]) -> list[Phrase]:
    phrases = []
    for start, stop in spans:
        if written := [at for at in range(start, stop) if reading.text[at].isalnum()]:
            span = written[0], written[-1] + 1
            is_cut = span != (0, len(reading.text)) and len(reading.letters) > 1
            phrases.append(Phrase((part_of(reading, *span) if is_cut else reading,)))
    return phrases


def with_rest_of_row(phrase: Phrase, others: Sequence[Phrase]) -> Phrase:
    """Add the phrases that continue this one in either direction, where the detector split a row."""
    for other in sorted(others, key=lambda one: one.shape.distance(phrase.shape)):
        along, across = _spans(phrase, other)
        if _may_join(phrase, other, MAX_GAP_IN_ROW) and _shared(across) > 0.6 and _shared(along) < 0.15:
            phrase = phrase + other if along[0].mean() < along[1].mean() else other + phrase
    return phrase


def with_second_row(phrase: Phrase, others: Sequence[Phrase]) -> tuple[list[Phrase], list[Phrase]]:
    """Join the phrase with each row directly above or below it.

    First come the pairs that form a compact block, which most likely is one name, and then the others.
    """
    blocks: list[Phrase] = []
    looser: list[Phrase] = []
    for other in others:
        along, across = _spans(phrase, other)
        if _may_join(phrase, other, MAX_GAP_BETWEEN_ROWS) and _shared(across) < 0.35 and _shared(along) > 0.3:
            both = phrase + other if across[0].mean() < across[1].mean() else other + phrase
            is_short = both.is_chinese and len(fold(both.text)) <= MAX_BLOCK_CHARACTERS
            (blocks if is_short and _shared(along) >= MIN_FLUSH else looser).append(both)
    return blocks, looser


def _may_join(first: Phrase, second: Phrase, max_gap: float) -> bool:
    thin, thick = sorted((first.thickness, second.thickness))
    is_near = first.shape.distance(second.shape) < max_gap * first.thickness
    turn = crops.heading(first.pieces[0].track) - crops.heading(second.pieces[0].track)
    is_parallel = abs((turn + 180) % 360 - 180) < 45
    return (
        is_near and is_parallel and first.is_chinese == second.is_chinese and thick <= MAX_SIZE_RATIO * thin
    )


def _spans(first: Phrase, second: Phrase) -> tuple[crops.Path, crops.Path]:
    """Return where each phrase starts and ends, along the first one's direction and across it."""
    angle = np.radians(crops.heading(first.pieces[0].track))
    axes = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
    places = [axes @ shapely.get_coordinates(one.shape).T for one in (first, second)]
    along, across = (np.array([(one[axis].min(), one[axis].max()) for one in places]) for axis in (0, 1))
    return along, across


def _shared(spans: crops.Path) -> float:
    """Return the intersection over union of two intervals, which is negative if they are apart."""
    return float((spans[:, 1].min() - spans[:, 0].max()) / max(np.ptp(spans), 1e-6))
