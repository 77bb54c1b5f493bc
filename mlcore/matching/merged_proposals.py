"""Boxes for keywords that the detector split over several proposals, or cut short."""

import math
from collections.abc import Sequence
from itertools import combinations, permutations

import cv2
import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from mlcore import crops
from mlcore.networks.encoded_image import Proposal
from mlcore.networks.lines import RecognisedLine
from mlcore.regions import as_points
from mlcore.text import canonical_form

MIN_LIKENESS = 60
MAX_PIECES = 12
MAX_THICKENING = 1.5
MAX_PITCH = 3.0
"""The most that one character and its gap may take, in line heights."""


def unions(lines: Sequence[RecognisedLine], keyword: str) -> list[Proposal]:
    """Return a box around each pair of lines that could be the keyword's first and last piece."""
    wanted = canonical_form(keyword)
    joined = (_join(first, second, len(wanted)) for first, second in combinations(pieces(lines, keyword), 2))
    return [proposal for proposal in joined if proposal]


def pieces(lines: Sequence[RecognisedLine], keyword: str) -> list[RecognisedLine]:
    """The lines that read like a part of the keyword, those with the most of it first."""
    wanted = canonical_form(keyword)
    texts = [canonical_form(line.readings[0].text) for line in lines]
    alike = [
        (likeness * len(text), line)
        for line, text in zip(lines, texts, strict=True)
        if 0 < len(text) < len(wanted) and (likeness := fuzz.partial_ratio(text, wanted)) >= MIN_LIKENESS
    ]
    return [line for _, line in sorted(alike, key=lambda piece: -piece[0])[:MAX_PIECES]]


def sharing_letters(lines: Sequence[RecognisedLine], keyword: str) -> list[RecognisedLine]:
    """The lines that hold at least a third of the keyword's letters in order, those with the most first."""
    wanted = canonical_form(keyword)
    shared = [(LCSseq.similarity(canonical_form(line.readings[0].text), wanted), line) for line in lines]
    return [line for count, line in sorted(shared, key=lambda pair: -pair[0]) if 3 * count >= len(wanted)]


def extend_to_keyword(piece: RecognisedLine, keyword: str) -> Proposal:
    """Extend a piece's track at each end by as many characters as it lacks of the keyword."""
    reading, wanted = piece.readings[0], canonical_form(keyword)
    place = fuzz.partial_ratio_alignment(text := canonical_form(reading.text), wanted)
    assert place
    pitch = crops.extent(reading.track)[0] / len(text)
    top, bottom = crops.edges(reading.track)
    ahead = crops.tangents((top + bottom) / 2)
    for end, characters in ((0, -place.dest_start), (-1, len(wanted) - place.dest_end)):
        top[end] += characters * pitch * ahead[end]
        bottom[end] += characters * pitch * ahead[end]
    return Proposal(as_points([*top, *bottom[::-1]]), piece.proposal.score)


def chain_pieces(parts: Sequence[RecognisedLine]) -> list[Proposal]:
    """Join each pair of pieces of which one begins where the other ends, as on a curve."""
    found = []
    for first, second in permutations(parts, 2):
        (top, bottom), (next_top, next_bottom) = (
            crops.edges(line.readings[0].track) for line in (first, second)
        )
        reach = MAX_THICKENING * math.dist(top[-1], bottom[-1])
        if max(math.dist(top[-1], next_top[0]), math.dist(bottom[-1], next_bottom[0])) < reach:
            track = crops.join_tracks(first.readings[0].track, second.readings[0].track)
            found.append(Proposal(track, min(first.proposal.score, second.proposal.score)))
    return found


def _join(first: RecognisedLine, second: RecognisedLine, characters: int) -> Proposal | None:
    """Return the box around two lines, or None unless they lie in one row or column."""
    box = cv2.minAreaRect(np.array(first.proposal.points + second.proposal.points, dtype=np.float32))
    thickness, length = sorted(box[1])
    thickest = max(crops.extent(line.readings[0].track)[1] for line in (first, second))
    if thickness > MAX_THICKENING * thickest or length > MAX_PITCH * characters * thickest:
        return None
    score = min(first.proposal.score, second.proposal.score)
    return Proposal(crops.from_top_left(as_points(cv2.boxPoints(box))), score)
