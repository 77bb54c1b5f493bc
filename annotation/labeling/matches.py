"""The boxes found for a weak label's keywords, as `Suggestion.matches` stores them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from annotation.labeling.models import Suggestion
from mlcore.regions import Region


class MatchStatus(StrEnum):
    """Who vouches for a match. The values are the editor's line statuses."""

    UNCONFIRMED = "matched"
    """The model found the box, and nobody has checked it."""
    CONFIRMED = "confirmed"
    """A person accepted the box in a confirm task."""


@dataclass(frozen=True, slots=True)
class KeywordMatch:
    region: Region
    """The box, with the keyword as its text. Only the model's own boxes have a score."""
    other_form: bool = False
    """The model reads the keyword in another case, width or script form."""
    read_better: bool = False
    """The model's own reading of the line is offered in place of this match."""

    @property
    def status(self) -> MatchStatus:
        return MatchStatus.CONFIRMED if self.region.score is None else MatchStatus.UNCONFIRMED

    def to_json(self) -> dict[str, Any]:
        """Return the region's JSON, with each flag that is set."""
        flags = {"other_form": self.other_form, "read_better": self.read_better}
        return self.region.to_json() | {name: True for name, is_set in flags.items() if is_set}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(
            Region.from_json(stored), stored.get("other_form", False), stored.get("read_better", False)
        )


def matches_of(suggestion: Suggestion) -> list[KeywordMatch]:
    return list(map(KeywordMatch.from_json, suggestion.matches))
