"""Deciding which misread keywords to learn from. Absent and mistyped ones must teach nothing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from mlcore.matching.placement import UNREAD_COST, Placement, Span
from mlcore.regions import Keyword
from mlcore.text import canonical_form, fold

NEAR_COST, NEAR_COST_PER_LETTER = 7.0, 3.5
"""A placement within both is believed outright. Of mistyped or absent keywords, one in 200 comes as near."""
DOUBT_COST_PER_LETTER = 5.0
"""The limit for a placement that only fills the model's doubts."""
CORROBORATED_COST_PER_LETTER = 12.0
"""The limit if other photos with that keyword show the same sign."""
MIN_WITNESSES = 2
MIN_WITNESS_SHARE = 1 / 3
"""Of the keyword's other photos, this many and this share must show the same sign."""
MIN_LIKENESS = 50
MAX_SIGHTINGS = 24
"""How many of a keyword's photos are remembered."""
SURE_OF_FORM = 0.99
"""A traditional or simplified form that is read with this probability is what the sign shows."""
CLOSE_FORM = 0.1
"""The typed form wins if the model gives it this much. Of forms that a sign lacks, 1 in 60 does."""


@dataclass(frozen=True, slots=True)
class _Sighting:
    context: str
    """What the model reads where the keyword would stand. Empty if it can't stand there."""
    as_typed: bool


class KeywordEvidence:
    """Judges placements, by their cost and by what the same keyword's other photos show."""

    def __init__(self, unknown_characters: str = "") -> None:
        """The unknown characters are those that the model has yet to learn."""
        self._unknown = set(unknown_characters)
        self._sightings: defaultdict[str, dict[int, _Sighting]] = defaultdict(dict)

    def weigh(
        self, photo: int, keywords: Sequence[Keyword], placements: Sequence[Placement]
    ) -> list[Placement]:
        """Record what the photo shows of its keywords, and return the placements to learn from."""
        placed = {placement.keyword: placement for placement in placements}
        for keyword in keywords:
            if keyword.boxes is None:
                self._record(photo, keyword.text, placed.get(keyword))
        return [placement for placement in placements if self._is_believed(photo, placement)]

    def _record(self, photo: int, keyword: str, placement: Placement | None) -> None:
        sightings = self._sightings[keyword]
        if photo not in sightings and len(sightings) >= MAX_SIGHTINGS:
            return
        if placement and (placement.fills_doubt or self._is_near(placement)):
            letters = [(span, each) for span in placement.spans for each in span.text if fold(each)]
            as_typed = all(span.chance_of(each) >= CLOSE_FORM for span, each in letters)
            sightings[photo] = _Sighting(placement.context, as_typed)
        else:
            sightings[photo] = _Sighting("", as_typed=False)

    def _is_believed(self, photo: int, placement: Placement) -> bool:
        if self._is_near(placement):
            return True
        if not placement.fills_doubt:
            return False
        cost = placement.cost / len(fold(placement.keyword.text))
        if cost <= DOUBT_COST_PER_LETTER:
            return True
        # A mask shows that the person saw the keyword here, so only the spelling is in question.
        is_vouched_for = bool(placement.keyword.mask) or self._is_corroborated(photo, placement)
        return is_vouched_for and cost <= CORROBORATED_COST_PER_LETTER

    def spelling(self, placement: Placement, span: Span) -> str:
        """Return the span's text as the sign writes it.

        People type simplified for traditional characters, and in any case and width, so the model's form of
        a character stands. The typed one wins if it is a close second, or if the model wavers and has seen
        it in other photos.
        """
        often_as_typed = sum(each.as_typed for each in self._sightings[placement.keyword.text].values())
        seen = {
            canonical_form(each): each
            for each, at in span.letters
            if at.chance >= SURE_OF_FORM or often_as_typed < MIN_WITNESSES
        }
        close = {each for each in span.text if span.chance_of(each) >= CLOSE_FORM}
        return "".join(each if each in close else seen.get(canonical_form(each), each) for each in span.text)

    def _is_near(self, placement: Placement) -> bool:
        letters = list(filter(fold, placement.keyword.text))
        unknown = sum(each in self._unknown for each in letters)
        allowance = UNREAD_COST * unknown if 2 * unknown <= len(letters) else 0
        return placement.cost <= min(NEAR_COST, NEAR_COST_PER_LETTER * len(letters)) + allowance

    def _is_corroborated(self, photo: int, placement: Placement) -> bool:
        others = [each for index, each in self._sightings[placement.keyword.text].items() if index != photo]
        witnesses = sum(fuzz.ratio(each.context, placement.context) >= MIN_LIKENESS for each in others)
        return witnesses >= max(MIN_WITNESSES, MIN_WITNESS_SHARE * len(others))
