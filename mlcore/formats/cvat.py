"""The XML of "CVAT for images": boxes and polygons, with the text in an attribute."""

from collections.abc import Iterable
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from mlcore.formats import parsing, photo_names, text_fields
from mlcore.formats.disk_collections import DiskList, ValueStore
from mlcore.formats.file_labels import FileLabels, LeftOut
from mlcore.regions import Points, Region

ROOT = "annotations"

_LABEL = "label"
_TAG = "tag"
"""The element that gives a class to the whole photo."""


class _Survey:
    """What the whole file says of its classes and attributes, which decides how each shape is read."""

    def __init__(self) -> None:
        self.input_types: dict[str, str] = {}
        self.defaults: dict[tuple[str, str], str] = {}
        """Default values, by class and attribute."""
        self.attributes: dict[str, set[str]] = {}
        """Attribute names of each class that has a shape."""
        self.fields = text_fields.TextFields()

    def declare(self, meta: Element) -> None:
        for label in meta.iter("label"):
            for attribute in label.iterfind("attributes/attribute"):
                name = _name(attribute.findtext("name"))
                if self.input_types.get(name) != "text":
                    self.input_types[name] = attribute.findtext("input_type", "").strip()
                if (default := attribute.findtext("default_value", "")) not in parsing.NO_TEXT:
                    self.defaults[label.findtext("name", ""), name] = default

    def shape(self, element: Element) -> dict[str, Any]:
        values = {_name(one.get("name")): one.text or "" for one in element if one.tag == "attribute"}
        if element.tag != _TAG:
            self.attributes.setdefault(element.get(_LABEL, ""), set()).update(values)
            self.fields.observe({name: text for name, text in values.items() if self._takes_text(name)})
        return {**element.attrib, "kind": element.tag, "values": values}

    def text_attributes(self, asked: str) -> tuple[str, ...]:
        if not self.attributes:
            return ()
        typed = [name for name, kind in self.input_types.items() if kind == "text"]
        return self.fields.choose(asked, typed, others=(_LABEL, *self.input_types))

    def text_classes(self, chosen: tuple[str, ...]) -> set[str]:
        """Return the classes that are text lines. Raise if there is none, or every photo would be blank."""
        texts = {
            name
            for name, attributes in self.attributes.items()
            if not attributes.isdisjoint((*chosen, "illegible")) or parsing.TEXT_CLASS.fullmatch(name)
        }
        texts = texts or set(filter(parsing.SIGN_CLASS.fullmatch, self.attributes))
        if not texts and {name.lower() for name in self.attributes} - parsing.ILLEGIBLE_CLASSES:
            raise text_fields.no_text_error()
        return texts

    def _takes_text(self, name: str) -> bool:
        return self.input_types.get(name, "text") == "text"


def _name(attribute: str | None) -> str:
    return (attribute or "").strip().lower()


def read(elements: Iterable[Element], labels: FileLabels) -> bool:
    """Read the images into `labels`, and return whether there were any."""
    survey, images = _Survey(), DiskList(ValueStore())
    for element in elements:
        if element.tag == "meta":
            survey.declare(element)
        else:
            images.append((dict(element.attrib), list(map(survey.shape, element))))
    chosen = survey.text_attributes(labels.options.text_field)
    label_is_text = chosen == (_LABEL,) and _LABEL not in survey.fields.names
    classes = None if label_is_text else survey.text_classes(chosen)
    convert = partial(
        _region, labels, survey.defaults, chosen, classes, frozenset({*chosen, *parsing.FLAG_FIELDS})
    )
    for number, (image, shapes) in enumerate(images, start=1):
        with labels.row(number):
            key = image["name"]
            labels.add_frame(key, [shape for shape in shapes if shape["kind"] != _TAG], convert)
            tags = [shape for shape in shapes if shape["kind"] == _TAG]
            of_tags = {name: value for tag in tags for name, value in tag["values"].items()}
            labels.describe_photo(key, of_tags | {_TAG: [tag.get(_LABEL, "") for tag in tags]})
            labels.note_size(key, image.get("width"), image.get("height"))
            if split := photo_names.split_in_name(image.get("subset", "")):
                labels.splits[key] = split
    return bool(images)


def _region(
    labels: FileLabels,
    defaults: dict[tuple[str, str], str],
    chosen: tuple[str, ...],
    classes: set[str] | None,
    known: frozenset[str],
    shape: dict[str, Any],
) -> Region | None:
    """Convert a shape to a region.

    `classes` are those of text lines, or None if a shape's class is its text.
    """
    label, values = shape.get(_LABEL, ""), shape["values"]
    is_illegible = label.lower() in parsing.ILLEGIBLE_CLASSES
    if not (is_illegible or classes is None or label in classes):
        labels.leave_out(LeftOut.CLASS, label)
        return None
    points = _points(shape)
    text = label if classes is None and not is_illegible else text_fields.text_in(values, chosen)
    # A new shape starts with its attributes' defaults.
    if defaults and not is_illegible and any(text == defaults.get((label, name)) for name in chosen):
        text = ""
    line = parsing.region(points, text, True) if is_illegible else labels.line(points, text, values)
    own = {
        parsing.CLASS: len(classes or ()) > 1 and not is_illegible and label,
        "occluded": shape.get("occluded") == "1",
        "score": shape.get("score"),
    }
    group = shape.get("group_id", "0")
    return labels.described(line, own | values, known, None if group == "0" else group)


def _points(shape: dict[str, Any]) -> Points:
    if shape["kind"] == "polygon":
        return parsing.polygon([pair.split(",") for pair in shape["points"].split(";")])
    if shape["kind"] != "box":
        raise parsing.unsupported_shape_error(shape["kind"])
    box = parsing.rectangle(shape["xtl"], shape["ytl"], shape["xbr"], shape["ybr"])
    (left, top), (right, bottom) = box[0], box[2]
    return parsing.rotated(box, shape.get("rotation"), ((left + right) / 2, (top + bottom) / 2))
