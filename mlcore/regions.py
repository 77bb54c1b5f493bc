"""The labels that every layer shares: a text line and a keyword."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

Point = tuple[float, float]
Points = tuple[Point, ...]
Value = str | bool | list[str]
Values = dict[str, Value]
"""What a line or a photo has for each of its fields: a choice or a text, yes or no, or several choices."""


def as_points(pairs: Any) -> Points:
    """Any sequence of x, y pairs as points, to a hundredth of a pixel."""
    return tuple([(round(float(x), 2), round(float(y), 2)) for x, y in pairs])


@dataclass(frozen=True, slots=True)
class Doubt:
    """A character that the model is unsure of, by its place in the text, and what else it might be."""

    index: int
    alternatives: str


@dataclass(frozen=True, slots=True)
class Region:
    """One line of text.

    The points are pixels of the upright image, clockwise from the text's top left, so the first
    half of them runs along the top of the characters. Only a model's have a score, doubts or alternatives.
    """

    points: Points
    text: str = ""
    illegible: bool = False
    score: float | None = None
    doubts: tuple[Doubt, ...] = ()
    alternatives: tuple[str, ...] = ()
    """Other readings of the whole line, the likeliest first."""
    fields: Values = field(default_factory=dict, hash=False)
    sign: int | None = None
    """A number from 1, which the lines of one sign share."""

    def to_json(self) -> dict[str, Any]:
        line: dict[str, Any] = {
            "points": [list(p) for p in self.points],
            "text": self.text,
            "illegible": self.illegible,
        }
        if self.fields:
            line["fields"] = self.fields
        if self.sign:
            line["sign"] = self.sign
        if self.doubts:
            line["doubts"] = [asdict(doubt) for doubt in self.doubts]
        if self.alternatives:
            line["alternatives"] = list(self.alternatives)
        return line if self.score is None else line | {"score": self.score}

    @classmethod
    def from_json(cls, line: dict[str, Any]) -> Self:
        return cls(
            as_points(line["points"]),
            line.get("text", ""),
            line.get("illegible", False),
            line.get("score"),
            fields=line.get("fields") or {},
            sign=line.get("sign"),
        )


@dataclass(frozen=True, slots=True)
class Keyword:
    """Text that is somewhere in the image, and optionally a rough polygon around it."""

    text: str
    mask: Points | None = None
    boxes: tuple[Points, ...] | None = None
    """Where a person has confirmed it to be. Empty if they rejected every box; None if nobody looked."""

    def to_json(self) -> dict[str, Any]:
        keyword = {"text": self.text, "mask": [list(p) for p in self.mask] if self.mask else None}
        return (
            keyword
            if self.boxes is None
            else keyword | {"boxes": [[list(p) for p in box] for box in self.boxes]}
        )

    def moved(self, move: Callable[[Points], Points]) -> Self:
        """Return a copy with `move` applied to each of its polygons."""
        return replace(
            self, mask=self.mask and move(self.mask), boxes=self.boxes and tuple(map(move, self.boxes))
        )

    @classmethod
    def from_json(cls, keyword: dict[str, Any]) -> Self:
        mask = as_points(keyword["mask"]) if keyword.get("mask") else None
        return cls(
            keyword["text"], mask, tuple(map(as_points, keyword["boxes"])) if "boxes" in keyword else None
        )
