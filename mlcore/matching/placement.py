"""Where a keyword would stand in its photo if the model misreads it. Training learns from these places."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import shapely
from rapidfuzz.distance import Indel

from mlcore import crops
from mlcore.geometry import to_shapely
from mlcore.matching import fallback_proposals, merged_proposals
from mlcore.matching.matcher import is_in_mask
from mlcore.networks.encoded_image import CONFIDENT, EncodedImage, Letter, Reading
from mlcore.networks.lines import RecognisedLine, read_lines
from mlcore.networks.reader import Reader
from mlcore.photos import Pixels
from mlcore.prefill import views
from mlcore.regions import Keyword
from mlcore.text import canonical_form, fold

MAX_DISTANCE = 16.0
"""Alignments are sought up to this distance, which is far beyond what makes a match."""
UNREAD_COST = 16.2
"""What a letter costs, in nats, where the recogniser sees no trace of it."""
MAX_ROW_GAP = 1.0
"""The most that two rows of one name lie apart, in the height of the thicker one."""
MAX_SPLIT_LENGTH = 16
"""A longer keyword is not sought in two rows."""
LETTERS_PER_DOUBT = 2
"""A doubtful character may stand for this many, since small or joined characters are read as one."""


@dataclass(frozen=True, slots=True)
class Span:
    """The stretch of a line, in shares of its length, that would hold a keyword or one of its two rows."""

    reading: Reading
    start: float
    end: float
    text: str
    cost: float
    """By how many nats the model prefers its own reading of the stretch to the text."""

    @property
    def letters(self) -> list[tuple[str, Letter]]:
        """The letters and digits that the model reads in the stretch."""
        read = zip(self.reading.text, self.reading.letters, strict=False)
        return [(each, at) for each, at in read if fold(each) and self.start <= at.place <= self.end]

    def chance_of(self, character: str) -> float:
        """Return the highest probability that the model gives the character in the stretch."""
        if (lattice := self.reading.lattice) is None:
            return max((at.chance for each, at in self.letters if each == character), default=0)
        within = lattice.between(self.start, self.end)
        return float(within.chances[within.codes == ord(character)].max(initial=0))

    @property
    def rivals(self) -> str:
        """The characters that the model reads or considers in the stretch, and that the text lacks."""
        reading = self.reading
        places = [at.place for at in reading.letters]
        considered = (
            each.alternatives for each in reading.doubts if self.start <= places[each.index] <= self.end
        )
        seen = "".join(each for each, _ in self.letters) + "".join(considered)
        return "".join(each for each in seen if each not in self.text)

    @property
    def fills_doubt(self) -> bool:
        """Whether the text differs from the reading only where the model read something doubtful."""
        letters = self.letters
        wanted = [canonical_form(each) for each in self.text if fold(each)]
        edits = Indel.editops([canonical_form(each) for each, _ in letters], wanted)
        replaced = [letters[edit.src_pos][1].chance for edit in edits if edit.tag == "delete"]
        added = len(edits) - len(replaced)
        return max(replaced, default=0) < CONFIDENT and added <= LETTERS_PER_DOUBT * len(replaced)


@dataclass(frozen=True, slots=True)
class Placement:
    keyword: Keyword
    spans: tuple[Span, ...]

    @property
    def cost(self) -> float:
        return sum(span.cost for span in self.spans)

    @property
    def fills_doubt(self) -> bool:
        return all(span.fills_doubt for span in self.spans)

    @property
    def context(self) -> str:
        """All that the model reads in the placement's lines, folded."""
        return canonical_form("".join(span.reading.text for span in self.spans))


def place(
    reader: Reader, pixels: Pixels, keywords: Sequence[Keyword]
) -> tuple[list[Placement], list[Reading]]:
    """Return each keyword's cheapest placement, however unlikely, and the photo's other lines."""
    encoded = reader.tuned(replace(reader.settings, max_distance=MAX_DISTANCE)).encode(pixels)
    min_score = views.min_detection(encoded)
    lines = read_lines(encoded, encoded.propose_all(min_score), [keyword.text for keyword in keywords])
    placements = []
    for keyword in keywords:
        best = _cheapest(encoded, lines, keyword)
        if keyword.mask and (best is None or best.cost):
            closer = chain.from_iterable(
                fallback_proposals.from_mask(reader, pixels, keyword.mask, min_score)
            )
            best = _cheapest(encoded, [*lines, *read_lines(encoded, list(closer), [keyword.text])], keyword)
        placements += [best] if best else []
    taken = {span.reading.track for placement in placements for span in placement.spans}
    return placements, [line.readings[0] for line in lines if line.readings[0].track not in taken]


def _cheapest(encoded: EncodedImage, lines: Sequence[RecognisedLine], keyword: Keyword) -> Placement | None:
    lines = [line for line in lines if is_in_mask(line.proposal.points, keyword)]
    spans = (span for line in lines for each in line.readings if (span := _aligned(each, keyword.text)))
    placements = [Placement(keyword, (span,)) for span in spans]
    if all(placement.cost for placement in placements) and len(keyword.text) <= MAX_SPLIT_LENGTH:
        placements += _in_two_rows(encoded, lines, keyword)
    return min(placements, key=lambda placement: placement.cost, default=None)


def _aligned(reading: Reading, text: str) -> Span | None:
    fit = next((fit for fit in reading.alignments if fit.keyword == text), None)
    if fit is None:
        return None
    return Span(reading, fit.start, fit.end, text, fit.distance * math.sqrt(len(fold(text))))


def _in_two_rows(
    encoded: EncodedImage, lines: Sequence[RecognisedLine], keyword: Keyword
) -> Iterator[Placement]:
    """Yield each way to divide the keyword between a line that holds a part of it and a neighbouring line."""
    text = keyword.text
    halves = [(text[:cut].strip(), text[cut:].strip()) for cut in range(1, len(text))]
    halves = [pair for pair in halves if all(map(fold, pair))]
    for anchor in merged_proposals.sharing_letters(lines, text)[: fallback_proposals.MAX_PIECES]:
        for rows in _neighbours(anchor, lines):
            readings = encoded.recognise([row.track for row in rows], list(chain.from_iterable(halves)))
            for pair in halves:
                spans = tuple(
                    _aligned(reading, half) or Span(reading, 0, 1, half, UNREAD_COST * len(fold(half)))
                    for reading, half in zip(readings, pair, strict=True)
                )
                yield Placement(keyword, spans)


def _neighbours(anchor: RecognisedLine, lines: Sequence[RecognisedLine]) -> Iterator[tuple[Reading, Reading]]:
    """Yield the anchor with each line that lies close to it, the upper or the left one first."""
    shapes = to_shapely([line.proposal.points for line in lines])
    own, [outline] = anchor.readings[0], to_shapely([anchor.proposal.points])
    top, bottom = crops.edges(own.track)
    down, ahead = (bottom - top).mean(axis=0), top[-1] - top[0]
    for line, shape in zip(lines, shapes, strict=True):
        other = line.readings[0]
        thickness = max(crops.extent(own.track)[1], crops.extent(other.track)[1])
        is_near = shapely.distance(outline, shape) <= MAX_ROW_GAP * thickness
        if is_near and outline.intersection(shape).area < min(outline.area, shape.area) / 2:
            offset = np.mean(other.track, axis=0) - np.mean(own.track, axis=0)
            is_other_row = abs(offset @ down) > down @ down / 2
            yield (own, other) if offset @ (down if is_other_row else ahead) > 0 else (other, own)
