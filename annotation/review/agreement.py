"""Comparing two labels of one image. Texts agree if their letters and digits do, in any case or width."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from annotation.labeling.models import Kind
from annotation.review.findings import Finding, Label
from annotation.review.models import FaultKind
from mlcore.metrics import pair_lines
from mlcore.regions import Region
from mlcore.text import fold


@dataclass(frozen=True, slots=True)
class Agreement:
    units: int
    wrong: int
    differences: list[Finding]
    """The faults of the first label, if the second is right."""


def compare(
    kind: str, first: Sequence[Label], second: Sequence[Label], also_right: Collection[str] = ()
) -> Agreement:
    """Compare the first label with the second.

    `also_right` are other texts in the image, which a weak label may just as well name.
    """
    if kind == Kind.WEAK:
        differences = _keywords(first, second, also_right)
        return Agreement(1, int(bool(differences)), differences)
    units, differences = _lines(first, second) if kind == Kind.FULL else _answers(first, second)
    return Agreement(max(units, 1), len(differences), differences)


def _lines(first: Sequence[Label], second: Sequence[Label]) -> tuple[int, list[Finding]]:
    """Return the units and differences of two full labels, with lines paired as for the F-score.

    Illegible text is not compared, since people outline it too freely.
    """
    lines = [Region.from_json(line) for line in first]
    places = {id(line): index for index, line in enumerate(lines)}
    others = sorted(map(Region.from_json, second), key=lambda line: line.illegible)
    units, differences = 0, []
    for pair in pair_lines(lines, others):
        line, other = places.get(id(pair.truth)), pair.prediction
        if other is None:
            differences.append(Finding(FaultKind.EXTRA, line, correction={}))
        elif line is None:
            if other.illegible:
                continue
            differences.append(Finding(FaultKind.MISSED, None, other.points, correction={"text": other.text}))
        elif other.illegible:
            differences.append(Finding(FaultKind.ILLEGIBLE, line, correction={"illegible": True}))
        elif pair.outcome != "right":
            differences.append(Finding(FaultKind.TEXT, line, correction={"text": other.text}))
        units += 1
    return units, differences


def _keywords(first: Sequence[Label], second: Sequence[Label], also_right: Collection[str]) -> list[Finding]:
    """Return the differences of two weak labels, or none if they share a keyword.

    People name more or fewer of a photo's signs.
    """
    named = {fold(text) for text in (*(keyword["text"] for keyword in first), *also_right)}
    if any(fold(keyword["text"]) in named for keyword in second):
        return []
    return [
        Finding(FaultKind.EXTRA, line, correction={})
        if other is None
        else Finding(FaultKind.MISSED, None, other.get("mask"), correction={"text": other["text"]})
        if line is None
        else Finding(FaultKind.TEXT, line, correction={"text": other["text"], "points": other.get("mask")})
        for line, other in zip_longest(range(len(first)), second)
    ]


def _answers(first: Sequence[Label], second: Sequence[Label]) -> tuple[int, list[Finding]]:
    pairs = enumerate(zip(first, second, strict=False))
    differing = [line for line, (box, other) in pairs if box["right"] != other["right"]]
    return len(first), [Finding(FaultKind.BOX, line, correction={}) for line in differing]
