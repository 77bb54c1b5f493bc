"""One JSON file of `shapes` an image: LabelMe, its use in the AI CUP contest, and X-AnyLabeling."""

from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any

import orjson

from mlcore.formats import rows
from mlcore.formats.file_labels import FileLabels
from mlcore.formats.writing import Item, Output
from mlcore.regions import Points, Region

_OUTLINES = ("polygon", "rectangle", "rotation", "quadrilateral", "oriented_rectangle")
# AI CUP's group_id is a kind: 0, 2, 3 and 4 are kinds of line, and 1 is a character of one of them.
_CHARACTER, _OTHER_SCRIPT, _BLURRED = "1", "5", "255"
_AI_CUP_GROUPS = ("0", _CHARACTER, "2", "3", "4", _OTHER_SCRIPT, _BLURRED)


def fits(document: Mapping[str, Any]) -> bool:
    return isinstance(document.get("shapes"), list) and any(
        isinstance(document.get(key), str) for key in ("imagePath", "version")
    )


def fits_x_anylabeling(document: Mapping[str, Any]) -> bool:
    return fits(document) and any(
        shape.keys() & {"difficult", "kie_linking", "attributes", "text"} for shape in _shapes(document)
    )


def _shapes(document: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [shape for shape in document["shapes"] if isinstance(shape, dict)]


def read(document: Mapping[str, Any], labels: FileLabels) -> None:
    shapes = _shapes(document)
    classes = [bool(rows.TEXT_CLASS.fullmatch(str(shape.get("label")))) for shape in shapes]
    notes = any(map(_note, shapes))
    # LabelMe has descriptions too, but there they are remarks, unless the labels are only a class.
    described = (notes or all(classes)) if fits_x_anylabeling(document) else (notes and all(classes))
    ai_cup = not described and _is_ai_cup(shapes)

    def region(shape: dict[str, Any]) -> Region | None:
        text = _note(shape) if described else shape.get("label")
        if described and shape.get("label") == rows.ILLEGIBLE:
            return rows.region(_points(shape), text, True)
        if ai_cup and _group(shape) == _CHARACTER:
            return None
        if ai_cup and _group(shape) in (_OTHER_SCRIPT, _BLURRED) and not text:
            return Region(_points(shape), illegible=True)
        flags = shape.get("flags") or {}
        if "illegible" in flags and "difficult" not in shape:
            return rows.region(_points(shape), text, flags["illegible"])
        return rows.hinted(
            _points(shape), text, shape.get("difficult") or rows.first(flags, rows.FLAG_FIELDS)
        )

    key = document.get("imagePath") or PurePath(labels.name).stem
    labels.add(key, document["shapes"], region)
    labels.note_size(key, document.get("imageWidth"), document.get("imageHeight"))


def _note(shape: dict[str, Any]) -> Any:
    return shape.get("description") or shape.get("text")


def _group(shape: dict[str, Any]) -> str:
    return str(shape.get("group_id")).removesuffix(".0")


def _is_ai_cup(shapes: list[dict[str, Any]]) -> bool:
    """Elsewhere groups are only numbers, so every shape must fit the contest's use of them."""
    lines = "".join(str(shape.get("label")) for shape in shapes if _group(shape) != _CHARACTER)
    characters = [str(shape.get("label")) for shape in shapes if _group(shape) == _CHARACTER]
    return (
        all(_group(shape) in _AI_CUP_GROUPS for shape in shapes)
        and all(len(character.strip()) <= 1 or character == rows.ILLEGIBLE for character in characters)
        and 2 * sum(character in lines for character in characters) >= len(characters)
    )


def _points(shape: dict[str, Any]) -> Points:
    kind, points = shape.get("shape_type") or "polygon", shape["points"]
    if kind not in _OUTLINES:
        raise rows.no_outline(kind)
    if kind == "rectangle" and len(points) == 2:
        return rows.rectangle(*points[0], *points[1])
    return rows.polygon(points)


def write(items: Iterable[Item], output: Output) -> None:
    for item, lines in output.fully_labelled(items):
        shapes = [
            {
                "label": rows.marked_text(line),
                "points": line.points,
                "group_id": None,
                "description": "",
                "shape_type": "polygon",
                "flags": {"illegible": line.illegible},
            }
            for line in lines
        ]
        document: Mapping[str, Any] = {
            "version": "5.2.1",
            "flags": {},
            "shapes": shapes,
            "imagePath": item.name.name,
            "imageData": None,
            "imageHeight": item.height,
            "imageWidth": item.width,
        }
        output.photo(f"{item.split}/{item.name}", item)
        output.file(f"{item.split}/{item.name.stem}.json", orjson.dumps(document, option=orjson.OPT_INDENT_2))
