"""Reading and writing COCO with a text on each annotation, and reading COCO-Text."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import count
from typing import Any

from mlcore.formats import parsing, photo_names, text_fields
from mlcore.formats.disk_collections import DiskList, ValueStore
from mlcore.formats.export_writer import ExportItem, ExportWriter
from mlcore.formats.file_labels import OWN_FIELDS, FileLabels, LeftOut
from mlcore.formats.json_stream import LISTS, OBJECTS
from mlcore.geometry import signed_area
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Points, Region

_HEAD = {"info": {}, "licenses": [], "categories": [{"id": 1, "name": "text", "supercategory": "text"}]}
_OUTLINES = ("segmentation", "mask", "polygon", "points")
_KNOWN = frozenset(
    {
        "id",
        "image_id",
        "category_id",
        "bbox",
        "area",
        "iscrowd",
        "attributes",
        "rotation",
        "legibility",
        "group_id",
    }
).union(_OUTLINES, parsing.FLAG_FIELDS)


def fits(document: Mapping[str, Any]) -> bool:
    images = document.get("images")
    return (
        isinstance(document.get("annotations"), LISTS)
        and isinstance(images, LISTS)
        and any(isinstance(image, dict) and "file_name" in image for image in images)
    )


def fits_coco_text(document: Mapping[str, Any]) -> bool:
    return isinstance(document.get("imgs"), OBJECTS) and isinstance(document.get("anns"), OBJECTS)


def read_coco_text(document: Mapping[str, Any], labels: FileLabels) -> None:
    annotations, labelled = DiskList(ValueStore()), set()
    for annotation in document["anns"].values():
        annotations.append(annotation)
        if isinstance(annotation, dict):
            labelled.add(str(annotation.get("image_id")))
    # The labels of its test set are withheld, which doesn't mean that those photos have no text.
    images = [
        image for key, image in document["imgs"].items() if image.get("set") != "test" or key in labelled
    ]
    labels.options = replace(labels.options, empty_is_no_text=True)
    read({"images": images, "annotations": annotations}, labels)


def read(document: Mapping[str, Any], labels: FileLabels) -> None:
    if (document.get("info") or {}) == parsing.BY_MODEL:
        return
    names = {str(category["id"]): str(category["name"]) for category in document.get("categories") or ()}
    positions, fields, held = _survey(document, labels)
    chosen = fields.choose(labels.options.text_field, typed=())
    texts = _text_categories(names, {key for key, field in held if field in chosen})

    def line(annotation: dict[str, Any]) -> Region | None:
        name = names.get(category := str(annotation.get("category_id")))
        if name and name.lower() in parsing.ILLEGIBLE_CLASSES:
            return region(labels, chosen, annotation | {"legibility": "illegible"})
        if name and category not in texts:
            labels.leave_out(LeftOut.CLASS, name)
            return None
        return region(labels, chosen, annotation | {parsing.CLASS: name} if len(texts) > 1 else annotation)

    annotations = document["annotations"]
    for number, image in enumerate(document["images"], start=1):
        with labels.row(number, "images"):
            key = image["file_name"]
            labels.add_frame(key, [annotations[at] for at in positions[str(image["id"])]], line)
            labels.describe_photo(key, _fields(image) if "attributes" in image else {}, image.keys())
            labels.note_size(key, image.get("width"), image.get("height"))
            if split := photo_names.split_in_name(str(image.get("set"))):
                labels.splits[key] = split


def _survey(
    document: Mapping[str, Any], labels: FileLabels
) -> tuple[Mapping[str, Sequence[int]], text_fields.TextFields, set[tuple[str, str]]]:
    """Return each image's annotation positions, the possible text fields, and each category's fields."""
    ids = {str(image.get("id")) for image in document["images"] if isinstance(image, dict)}
    positions: dict[str, array[int]] = defaultdict(partial(array, "L"))
    fields, held = text_fields.TextFields(), set()
    for at, annotation in enumerate(document["annotations"]):
        if not isinstance(annotation, dict) or (image := str(annotation.get("image_id"))) not in ids:
            with labels.row(at + 1, "annotations"):
                raise InputError(_("it names no photo"))
            continue
        positions[image].append(at)
        values = {
            name: value
            for name, value in _fields(annotation).items()
            if name not in _KNOWN and (isinstance(value, str) or text_fields.is_named_as_text(name))
        }
        fields.observe(values)
        for name in values:
            held.add((str(annotation.get("category_id")), name))
    return positions, fields, held


def _text_categories(names: dict[str, str], with_text: set[str]) -> set[str]:
    """Return the ids of the categories that are text lines.

    Raise if there is none, or every photo would be blank.
    """
    texts = with_text | {key for key, name in names.items() if parsing.TEXT_CLASS.fullmatch(name)}
    texts = texts or {key for key, name in names.items() if parsing.SIGN_CLASS.fullmatch(name)}
    if names and not texts:
        raise text_fields.no_text_error()
    return texts


def _fields(annotation: dict[str, Any]) -> dict[str, Any]:
    """Return an annotation's fields, with those that CVAT and Datumaro put under `attributes`."""
    attributes = annotation.get("attributes")
    return annotation | attributes if isinstance(attributes, dict) else annotation


@lru_cache(16)
def _known(chosen: tuple[str, ...]) -> frozenset[str]:
    return _KNOWN.union(chosen)


def region(labels: FileLabels, chosen: tuple[str, ...], annotation: dict[str, Any]) -> Region | None:
    """Convert an annotation to a region. `chosen` names the fields that hold the text."""
    if parsing.BY_MODEL.items() <= annotation.items():
        return None
    fields = _fields(annotation)
    line = _line(labels, labels.text(text_fields.text_in(fields, chosen)), annotation, fields)
    return labels.described(line, fields, _known(chosen), fields.get("group_id") or None)


def _line(labels: FileLabels, text: str, annotation: dict[str, Any], fields: dict[str, Any]) -> Region:
    points = _points(annotation)
    if "legibility" in fields:
        return parsing.region(points, text, fields["legibility"] == "illegible")
    # CVAT sets iscrowd on every mask.
    is_mask = bool(text) and isinstance(annotation.get("segmentation"), dict)
    if parsing.parse_flag(fields.get("iscrowd") or False) and not is_mask:
        return parsing.region(points, text, True)
    return labels.line(points, text, fields)


def _points(annotation: dict[str, Any]) -> Points:
    outline = parsing.first_value(annotation, _OUTLINES)
    if outline and isinstance(outline, list):
        parts = isinstance(outline[0], list) and len(outline[0]) > 2
        if not parts or len(outline) == 1:
            return parsing.polygon(outline[0] if parts else outline)
    left, top, width, height = map(float, annotation["bbox"])
    box = parsing.rectangle(left, top, left + width, top + height)
    return parsing.rotated(box, _fields(annotation).get("rotation"), (left + width / 2, top + height / 2))


def write(items: Iterable[ExportItem], output: ExportWriter) -> None:
    ids = count(1)

    def add(name: str, head: dict[str, Any], image: dict[str, Any], lines: Sequence[dict[str, Any]]) -> None:
        annotations = ({"id": next(ids), "image_id": image["id"]} | line for line in lines)
        output.extend(f"annotations/{name}.json", head, images=[image], annotations=annotations)

    for number, item in enumerate(items, start=1):
        output.report_lost_keywords(item)
        if item.lines is None and not item.matches:
            output.report_loss("photos", item)
            output.leave_out(item)
            continue
        output.photo(f"{item.split}/{item.name}", item)
        image = {"id": number, "file_name": item.name.name, "width": item.width, "height": item.height}
        if item.lines is not None:
            add(f"instances_{item.split}", _HEAD, image, list(map(_annotation, item.lines)))
        if item.matches:
            # In a file of their own: the text that they don't cover is unknown, not background.
            matches = [
                _annotation(match) | {"score": match.score} | parsing.BY_MODEL for match in item.matches
            ]
            add(f"matches_{item.split}", _HEAD | {"info": parsing.BY_MODEL}, image, matches)


def _annotation(line: Region) -> dict[str, Any]:
    left, top, right, bottom = parsing.bounds(line.points)
    return {
        "category_id": 1,
        "segmentation": [parsing.flatten(line.points)],
        "bbox": [left, top, round(right - left, 2), round(bottom - top, 2)],
        "area": round(abs(signed_area(line.points)), 2),
        "iscrowd": int(line.illegible),
        "text": parsing.marked_text(line),
        "legibility": "illegible" if line.illegible else "legible",
    } | {name: value for name, value in ((OWN_FIELDS, line.fields), ("group_id", line.sign)) if value}
