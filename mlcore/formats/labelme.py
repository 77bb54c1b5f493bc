"""One JSON file of `shapes` an image: LabelMe, its use in the AI CUP contest, and X-AnyLabeling."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import PurePath
from typing import Any

import orjson

from mlcore.formats import paddleocr, parsing, text_fields
from mlcore.formats.export_writer import ExportItem, ExportWriter
from mlcore.formats.file_labels import OWN_FIELDS, FileLabels, LeftOut
from mlcore.regions import Points, Region

_OUTLINES = ("polygon", "rectangle", "rotation", "quadrilateral", "oriented_rectangle")
# AI CUP's group_id is a kind: 0, 2, 3 and 4 are kinds of line, and 1 is a character of one of them.
_CHARACTER, _OTHER_SCRIPT, _BLURRED = "1", "5", "255"
_AI_CUP_GROUPS = ("0", _CHARACTER, "2", "3", "4", _OTHER_SCRIPT, _BLURRED)
_LABEL, _DESCRIPTION = "label", "description"
_OF_SHAPE = frozenset(
    {"points", "shape_type", "direction", "flags", "attributes", "group_id", *parsing.FLAG_FIELDS}
)
_OF_FILE = frozenset(
    {"version", "flags", "checked", "shapes", "imagePath", "imageData", "imageHeight", "imageWidth"}
)
_CLASS_NAME = re.compile(
    r"[a-z]+(_[a-z]+)+\d*|label|object|box|AUTOLABEL_OBJECT|shop|phone|address|电话|地址"
)
_PROMPTS = ("AUTOLABEL_ADD", "AUTOLABEL_REMOVE")
"""Labels of the clicks that guide X-AnyLabeling's model."""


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
    field = _text_field(shapes, labels, fits_x_anylabeling(document))
    convert = partial(_region, labels, field, field == _LABEL and not _is_ours(shapes) and _is_ai_cup(shapes))
    key = document.get("imagePath") or PurePath(labels.name).stem
    # Both tools can save a file for each photo that is shown. X-AnyLabeling has a mark for checked ones.
    if document.get("checked") == "failed":
        labels.add_unfinished(key, document["shapes"], convert)
    elif document.get("checked") is True:
        labels.add(key, document["shapes"], convert)
    else:
        labels.add_frame(key, document["shapes"], convert)
    labels.note_size(key, document.get("imageWidth"), document.get("imageHeight"))
    flags = document.get("flags")
    labels.describe_photo(key, flags if isinstance(flags, dict) else {})
    labels.leave_out_fields(document, _OF_FILE)


def _text_field(shapes: list[dict[str, Any]], labels: FileLabels, is_x_anylabeling: bool) -> str:
    """Return the text's field: usually `label` in LabelMe, and `description` in X-AnyLabeling."""
    if labels.options.as_is and not is_x_anylabeling and _is_ours(shapes):
        return _LABEL
    fields = text_fields.TextFields()
    for shape in shapes:
        fields.observe({name: value for name, value in _fields(shape).items() if name not in _OF_SHAPE})
    if asked := labels.options.text_field:
        return fields.choose(asked, typed=(), others=(_LABEL, _DESCRIPTION))[0]
    if named := sorted(filter(text_fields.is_named_as_text, fields.names)):
        return fields.choose("", typed=named)[0]
    file, lines = (
        PurePath(labels.name),
        [one for one in shapes if one.get(_LABEL) not in (parsing.ILLEGIBLE, *_PROMPTS)],
    )
    names = [str(shape.get(_LABEL)) for shape in lines]
    described = [str(shape.get(_LABEL)) for shape in lines if _fields(shape)[_DESCRIPTION]]
    if is_x_anylabeling:
        labels.folder_stats.count(file, Counter({_DESCRIPTION: len(described)}))
    if all(map(parsing.TEXT_CLASS.fullmatch, names)):
        return _DESCRIPTION
    if is_x_anylabeling and (described or labels.folder_stats.tally(file)[_DESCRIPTION]):
        return _DESCRIPTION
    alike = len(described) > 1 and len(set(described)) == 1
    # The Chinese word for "sign" can itself be a sign's text, so one occurrence doesn't make it a class.
    may_be_text = not described and len(names) == 1 and not names[0].isascii()
    if alike or (all(map(_is_class, described or names)) and not may_be_text):
        raise text_fields.ambiguous_field_error((_LABEL, _DESCRIPTION))
    if not labels.options.as_is:
        labels.guesses.labels_as_text.update(name for name in names if not parsing.TEXT_CLASS.fullmatch(name))
    return _LABEL


def _is_ours(shapes: list[dict[str, Any]]) -> bool:
    return any("illegible" in _flags(one) for one in shapes)


def _is_class(label: str) -> bool:
    return any(pattern.fullmatch(label) for pattern in (parsing.TEXT_CLASS, parsing.SIGN_CLASS, _CLASS_NAME))


def _fields(shape: dict[str, Any]) -> dict[str, Any]:
    """Return a shape's fields, with X-AnyLabeling's attributes.

    AnyLabeling's "text" becomes the description.
    """
    fields = shape | {_DESCRIPTION: shape.get(_DESCRIPTION) or shape.get("text")}
    fields.pop("text", None)
    return attributes | fields if isinstance(attributes := shape.get("attributes"), dict) else fields


def _flags(shape: dict[str, Any]) -> dict[str, Any]:
    return flags if isinstance(flags := shape.get("flags"), dict) else {}


def _region(labels: FileLabels, field: str, is_ai_cup: bool, shape: dict[str, Any]) -> Region | None:
    if shape.get(_LABEL) in _PROMPTS:
        return None
    if is_ai_cup and _group(shape) == _CHARACTER:
        labels.leave_out(LeftOut.CLASS, f"group_id {_CHARACTER}")
        return None
    points, flags, fields = _points(shape), _flags(shape), _fields(shape)
    text, label = fields.pop(field, None), str(fields.get(_LABEL) or "")
    is_illegible = label.lower() in parsing.ILLEGIBLE_CLASSES
    is_plain = is_illegible or parsing.TEXT_CLASS.fullmatch(label)
    if is_illegible or (is_ai_cup and _group(shape) in (_OTHER_SCRIPT, _BLURRED) and not text):
        line = parsing.region(points, text, True)
    elif "illegible" in flags and "difficult" not in shape:
        line = parsing.region(points, text, flags["illegible"])
    elif _is_placeholder(labels, field, text):
        line = Region(points)
    else:
        line = labels.line(points, text, fields | flags)
    if is_ai_cup:
        labels.leave_out(LeftOut.GROUP)
    further = flags | fields | ({_LABEL: None} if is_plain else {})
    return labels.described(line, further, _OF_SHAPE, None if is_ai_cup else shape.get("group_id"))


def _is_placeholder(labels: FileLabels, field: str, text: Any) -> bool:
    # In a file that is half transcribed, the other shapes still have the class name.
    if labels.guesses.labels_as_text and parsing.TEXT_CLASS.fullmatch(str(text)):
        return True
    # X-AnyLabeling takes PPOCRLabel's files in, with their placeholders.
    return field == _DESCRIPTION and text in paddleocr.PLACEHOLDERS


def _group(shape: dict[str, Any]) -> str:
    return str(shape.get("group_id")).removesuffix(".0")


def _is_ai_cup(shapes: list[dict[str, Any]]) -> bool:
    """Whether every shape uses `group_id` as the AI CUP contest does. Elsewhere groups are plain numbers."""
    lines = "".join(str(shape.get("label")) for shape in shapes if _group(shape) != _CHARACTER)
    characters = [str(shape.get("label")) for shape in shapes if _group(shape) == _CHARACTER]
    return (
        all(_group(shape) in _AI_CUP_GROUPS for shape in shapes)
        and bool(lines or not characters)
        and all(len(character.strip()) <= 1 or character == parsing.ILLEGIBLE for character in characters)
        and 2 * sum(character in lines for character in characters) >= len(characters)
    )


def _points(shape: dict[str, Any]) -> Points:
    kind, points = shape.get("shape_type") or "polygon", shape["points"]
    if kind not in _OUTLINES:
        raise parsing.unsupported_shape_error(kind)
    if kind == "rectangle" and len(points) == 2:
        return parsing.rectangle(*points[0], *points[1])
    return parsing.polygon(points)


def write(items: Iterable[ExportItem], output: ExportWriter) -> None:
    for item, lines in output.fully_labelled(items, holds_fields=True):
        shapes = [
            {
                "label": parsing.marked_text(line),
                "points": line.points,
                "group_id": line.sign,
                "description": "",
                "shape_type": "polygon",
                "flags": {"illegible": line.illegible},
            }
            | ({OWN_FIELDS: line.fields} if line.fields else {})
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
