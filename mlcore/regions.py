"""The labels that every layer shares: a text line and a keyword."""

from dataclasses import dataclass
from typing import Any, Self

Point = tuple[float, float]
Points = tuple[Point, ...]


def as_points(pairs: Any) -> Points:
    """Any sequence of x, y pairs as points, to a hundredth of a pixel."""
    return tuple((round(float(x), 2), round(float(y), 2)) for x, y in pairs)


@dataclass(frozen=True, slots=True)
class Region:
    """One line of text.

    The points are pixels of the upright image, clockwise from the text's top left, so the first
    half of them runs along the top of the characters. A model's regions also carry a score.
    """

    points: Points
    text: str = ""
    illegible: bool = False
    score: float | None = None

    def to_json(self) -> dict[str, Any]:
        line = {"points": [list(p) for p in self.points], "text": self.text, "illegible": self.illegible}
        return line if self.score is None else line | {"score": self.score}

    @classmethod
    def from_json(cls, line: dict[str, Any]) -> Self:
        return cls(
            as_points(line["points"]), line.get("text", ""), line.get("illegible", False), line.get("score")
        )


@dataclass(frozen=True, slots=True)
class Keyword:
    """Text that is somewhere in the image, and optionally a rough polygon around it."""

    text: str
    mask: Points | None = None

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "mask": [list(p) for p in self.mask] if self.mask else None}

    @classmethod
    def from_json(cls, keyword: dict[str, Any]) -> Self:
        return cls(keyword["text"], as_points(keyword["mask"]) if keyword.get("mask") else None)
