"""COCO with a text on each annotation, and COCO-Text, which keeps the same things by their ids."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from mlcore.formats import naming, rows
from mlcore.formats.file_labels import FileLabels
from mlcore.formats.json_stream import LISTS, OBJECTS
from mlcore.formats.writing import Item, Output
from mlcore.geometry import signed_area
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Points, Region

_HEAD = {"info": {}, "licenses": [], "categories": [{"id": 1, "name": "text", "supercategory": "text"}]}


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
    annotations = list(document["anns"].values())
    labelled = {str(one.get("image_id")) for one in annotations if isinstance(one, dict)}
    # The labels of its test set are withheld, which doesn't mean that those photos have no text.
    images = [
        image for key, image in document["imgs"].items() if image.get("set") != "test" or key in labelled
    ]
    labels.options = replace(labels.options, empty_is_no_text=True)
    read({"images": images, "annotations": annotations}, labels)


def read(document: Mapping[str, Any], labels: FileLabels) -> None:
    if (document.get("info") or {}) == rows.BY_MODEL:
        return
    names = {category["id"]: str(category["name"]).lower() for category in document.get("categories") or ()}
    others = _other_categories(document, names)
    by_image = defaultdict(list)
    ids = {str(image.get("id")) for image in document["images"] if isinstance(image, dict)}
    for number, annotation in enumerate(document["annotations"], start=1):
        with labels.row(number, "annotations"):
            if str(annotation["image_id"]) not in ids:
                raise InputError(_("it names no photo"))
            if names.get(annotation.get("category_id")) in rows.ILLEGIBLE_CLASSES:
                by_image[str(annotation["image_id"])].append(annotation | {"legibility": "illegible"})
            elif _text(annotation) or annotation.get("category_id") not in others:
                by_image[str(annotation["image_id"])].append(annotation)
    for number, image in enumerate(document["images"], start=1):
        with labels.row(number, "images"):
            key = image["file_name"]
            labels.add_frame(key, by_image[str(image["id"])], region)
            labels.note_size(key, image.get("width"), image.get("height"))
            if split := naming.split_named(str(image.get("set"))):
                labels.splits[key] = split


def _other_categories(document: Mapping[str, Any], names: dict[Any, str]) -> set[Any]:
    """Those of things that aren't text. A file with nothing else would call every photo blank."""
    written = {
        one.get("category_id") for one in document["annotations"] if isinstance(one, dict) and _text(one)
    }
    others = {
        key for key, name in names.items() if key not in written and not rows.TEXT_CLASS.fullmatch(name)
    }
    if names and others == names.keys():
        raise rows.no_text_class()
    return others


def _fields(annotation: dict[str, Any]) -> dict[str, Any]:
    """CVAT and Datumaro put an annotation's own fields under `attributes`."""
    attributes = annotation.get("attributes")
    return annotation | attributes if isinstance(attributes, dict) else annotation


def _text(annotation: dict[str, Any]) -> Any:
    return rows.first(_fields(annotation), rows.TEXT_FIELDS)


def region(annotation: dict[str, Any]) -> Region | None:
    if rows.BY_MODEL.items() <= annotation.items():
        return None
    fields, points, text = _fields(annotation), _points(annotation), _text(annotation)
    if "legibility" in fields:
        return rows.region(points, text, fields["legibility"] == "illegible")
    return rows.hinted(points, text, fields.get("iscrowd") or rows.first(fields, rows.FLAG_FIELDS))


def _points(annotation: dict[str, Any]) -> Points:
    outline = rows.first(annotation, ("segmentation", "mask", "polygon", "points"))
    if outline and isinstance(outline, list):
        parts = isinstance(outline[0], list) and len(outline[0]) > 2
        if not parts or len(outline) == 1:
            return rows.polygon(outline[0] if parts else outline)
    left, top, width, height = map(float, annotation["bbox"])
    box = rows.rectangle(left, top, left + width, top + height)
    return rows.rotated(box, _fields(annotation).get("rotation"), (left + width / 2, top + height / 2))


def write(items: Iterable[Item], output: Output) -> None:
    ids = count(1)

    def add(name: str, head: dict[str, Any], image: dict[str, Any], lines: Sequence[dict[str, Any]]) -> None:
        annotations = ({"id": next(ids), "image_id": image["id"]} | line for line in lines)
        output.extend(f"annotations/{name}.json", head, images=[image], annotations=annotations)

    for number, item in enumerate(items, start=1):
        output.lose_keywords(item)
        if item.lines is None and not item.matches:
            output.lose("photos", item)
            output.leave_out(item)
            continue
        output.photo(f"{item.split}/{item.name}", item)
        image = {"id": number, "file_name": item.name.name, "width": item.width, "height": item.height}
        if item.lines is not None:
            add(f"instances_{item.split}", _HEAD, image, list(map(_annotation, item.lines)))
        if item.matches:
            # In a file of their own: the text that they don't cover is unknown, not background.
            matches = [_annotation(match) | {"score": match.score} | rows.BY_MODEL for match in item.matches]
            add(f"matches_{item.split}", _HEAD | {"info": rows.BY_MODEL}, image, matches)


def _annotation(line: Region) -> dict[str, Any]:
    left, top, right, bottom = rows.bounds(line.points)
    return {
        "category_id": 1,
        "segmentation": [rows.flat(line.points)],
        "bbox": [left, top, round(right - left, 2), round(bottom - top, 2)],
        "area": round(abs(signed_area(line.points)), 2),
        "iscrowd": int(line.illegible),
        "text": rows.marked_text(line),
        "legibility": "illegible" if line.illegible else "legible",
    }
