"""Labels as they may be shown or exported: text under a blur is illegible while the blur stands.

What is stored stays whole, so that undoing the blur brings the text back. Only admins see that.
"""

from collections.abc import Sequence
from typing import Any

from annotation.labeling.matches import KeywordMatch, MatchStatus
from annotation.labeling.models import Annotation, Content, Kind, Suggestion
from mlcore.privacy.covers import Cover, is_made_unreadable
from mlcore.privacy.plate_numbers import holds_plate, mentions_number
from mlcore.regions import Keyword, Region

Stored = dict[str, Any]


def labels(kind: str, stored: Sequence[Stored], covers: Sequence[Stored]) -> list[Stored]:
    """Return all the labels, with the text of covered ones blanked. `covers` are as an image stores them."""
    if kind == Kind.FULL:
        stored = [_with_safe_fields(line, covers) if "fields" in line else line for line in stored]
    if not covers and kind != Kind.WEAK:
        return list(stored)
    blank = {"text": "", "illegible": True} if kind == Kind.FULL else {"text": ""}
    return [
        _without_fields(one) | blank if lost else one
        for one, lost in zip(stored, covered(stored, covers), strict=True)
    ]


def _without_fields(line: Stored) -> Stored:
    return {name: value for name, value in line.items() if name != "fields"}


def _with_safe_fields(line: Stored, covers: Sequence[Stored]) -> Stored:
    values = field_values(line["fields"], covers)
    return line | {"fields": values} if values else _without_fields(line)


def field_values(values: Stored, covers: Sequence[Stored]) -> Stored:
    """Return a line's or a photo's values, without a text that may be the number of a plate."""
    return {
        name: value
        for name, value in values.items()
        if not (isinstance(value, str) and _may_reveal_plate(value, covers))
    }


def covered(stored: Sequence[Stored], covers: Sequence[Stored]) -> list[bool]:
    """Return for each label whether its text is withheld.

    A keyword has no exact box, so its text decides: a mainland plate's always is, and any other number is in
    a photo with a blurred plate.
    """
    if not covers:
        return ["points" not in one and holds_plate(one["text"]) for one in stored]
    blurs = list(map(Cover.from_json, covers))
    placed = is_made_unreadable([one.get("points", ()) for one in stored], blurs)
    return [
        lost if "points" in one else _may_reveal_plate(one["text"], covers)
        for one, lost in zip(stored, placed, strict=True)
    ]


def _may_reveal_plate(text: str, covers: Sequence[Stored]) -> bool:
    """Whether text that has no exact box may be the number of a plate."""
    return holds_plate(text) or (any(cover["kind"] == "plate" for cover in covers) and mentions_number(text))


def suggested(line: Stored, covers: Sequence[Stored]) -> Stored:
    """Return a model's line as the editor receives it, without the alternatives that are withheld.

    An alternative may come from another photo or a known name. So a line under a blur gets none, and
    elsewhere its text decides, as a keyword's does.
    """
    shown = line | {"status": "suggested"}
    others = [text for text in shown.pop("alternatives", ()) if not _may_reveal_plate(text, covers)]
    return shown | {"alternatives": others} if others and not covered([line], covers)[0] else shown


def restored(kind: str, given: Content, earlier: Annotation | None, covers: Sequence[Stored]) -> Content:
    """Return what was submitted, with the text put back that was withheld from the earlier label."""
    if not earlier:
        return given
    if kind != Kind.FULL:
        return earlier.content if given.labels == uncovered(earlier.labels, covers) else given
    shown = labels(kind, earlier.labels, covers)
    withheld = [(seen, line) for seen, line in zip(shown, earlier.labels, strict=True) if seen != line]
    lines = [next((whole for seen, whole in withheld if seen == line), line) for line in given.labels]
    return Content(lines, withheld_values(earlier.photo_fields, covers) | given.photo_fields)


def withheld_values(values: Stored, covers: Sequence[Stored]) -> Stored:
    return {name: values[name] for name in values.keys() - field_values(values, covers).keys()}


def withheld_positions(stored: Sequence[Stored], covers: Sequence[Stored]) -> list[int]:
    """The positions of the lines or keywords that would be legible but for a blur."""
    return [at for at, lost in enumerate(covered(stored, covers)) if lost and not stored[at].get("illegible")]


def uncovered(stored: Sequence[Stored], covers: Sequence[Stored]) -> list[Stored]:
    """Return the labels whose text is not withheld."""
    return [one for one, lost in zip(stored, covered(stored, covers), strict=True) if not lost]


def matches(suggestion: Suggestion, covers: Sequence[Stored]) -> list[KeywordMatch]:
    """Return the suggestion's matches that no blur covers."""
    return list(map(KeywordMatch.from_json, uncovered(suggestion.matches, covers)))


def boxes_to_confirm(suggestion: Suggestion, covers: Sequence[Stored]) -> list[Stored]:
    """Return a confirm task's boxes: the unconfirmed matches, each answered "right" to begin with.

    A covered match keeps its place, without its text, because answers refer to boxes by position.
    """
    return [
        {"points": [list(point) for point in match.region.points], "text": match.region.text}
        | ({"other_form": True} if match.other_form else {})
        | {"right": True}
        for match in map(KeywordMatch.from_json, labels(Kind.CONFIRM, suggestion.matches, covers))
        if match.status is MatchStatus.UNCONFIRMED
    ]


def prefill(suggestion: Suggestion, covers: Sequence[Stored]) -> list[Stored]:
    """The lines that the editor opens with, each with its status."""
    lines = [
        match.to_json() | {"status": match.status.value}
        for match in matches(suggestion, covers)
        if not match.read_better
    ]
    return lines + [suggested(line, covers) for line in uncovered(suggestion.readings, covers)]


def lines_of(annotation: Annotation, covers: Sequence[Stored]) -> tuple[Region, ...]:
    return tuple(map(Region.from_json, labels(Kind.FULL, annotation.labels, covers)))


def keywords_of(annotation: Annotation, covers: Sequence[Stored]) -> tuple[Keyword, ...]:
    return tuple(map(Keyword.from_json, uncovered(annotation.labels, covers)))


def field_of(kind: str) -> str:
    """Return the key that holds labels of this kind in a draft, a submit or a response."""
    return {Kind.FULL: "lines", Kind.WEAK: "keywords", Kind.CONFIRM: "boxes"}[Kind(kind)]


def shown(annotation: Annotation) -> dict[str, Any]:
    """The annotation's labels as anybody but an admin may see them."""
    return as_sent(annotation.kind, annotation.content, annotation.image.covers)


def as_sent(kind: str, content: Content, covers: Sequence[Stored]) -> dict[str, Any]:
    """Return an annotation's content as the API carries it, under these blurs."""
    values = field_values(content.photo_fields, covers)
    return {field_of(kind): labels(kind, content.labels, covers)} | (
        {"photo_fields": values} if values else {}
    )
