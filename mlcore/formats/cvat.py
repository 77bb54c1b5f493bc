"""The XML of "CVAT for images": boxes and polygons, with the text in an attribute."""

from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from mlcore.formats import naming, rows
from mlcore.formats.file_labels import FileLabels
from mlcore.regions import Region
from mlcore.sources import unreadable


def parse(text: str) -> Element:
    try:
        return ElementTree.fromstring(text.lstrip())
    except (ParseError, DefusedXmlException) as error:
        raise unreadable(error) from None


def fits(root: Element) -> bool:
    return root.tag == "annotations" and root.find("image") is not None


def read(root: Element, labels: FileLabels) -> None:
    typed = [
        str(declared.findtext("name")).strip().lower()
        for declared in root.iterfind("meta//attribute[input_type='text']")
    ]
    fields = (*rows.TEXT_FIELDS, *typed)

    def is_text(shape: dict[str, Any]) -> bool:
        named = rows.TEXT_CLASS.fullmatch(shape.get("label", ""))
        return bool(named) or any(field in shape["attributes"] for field in (*fields, "illegible"))

    images = [(image, [_shape(one) for one in image if one.tag != "tag"]) for image in root.iterfind("image")]
    drawn = [shape for _image, shapes in images for shape in shapes]
    if drawn and not any(map(is_text, drawn)):
        raise rows.no_text_class()
    for number, (image, shapes) in enumerate(images, start=1):
        with labels.row(number):
            key = image.attrib["name"]
            labels.add_frame(key, shapes, lambda shape: _region(shape, fields) if is_text(shape) else None)
            labels.note_size(key, image.get("width"), image.get("height"))
            if split := naming.split_named(image.get("subset", "")):
                labels.splits[key] = split


def _shape(element: Element) -> dict[str, Any]:
    attributes = {one.get("name", "").lower(): one.text or "" for one in element.iterfind("attribute")}
    if element.get("label", "").lower() in rows.ILLEGIBLE_CLASSES:
        attributes["illegible"] = "true"
    return {**element.attrib, "kind": element.tag, "attributes": attributes}


def _region(shape: dict[str, Any], fields: tuple[str, ...]) -> Region:
    if shape["kind"] == "box":
        box = rows.rectangle(shape["xtl"], shape["ytl"], shape["xbr"], shape["ybr"])
        (left, top), (right, bottom) = box[0], box[2]
        points = rows.rotated(box, shape.get("rotation"), ((left + right) / 2, (top + bottom) / 2))
    elif shape["kind"] == "polygon":
        points = rows.polygon([pair.split(",") for pair in shape["points"].split(";")])
    else:
        raise rows.no_outline(shape["kind"])
    attributes = shape["attributes"]
    return rows.hinted(points, rows.first(attributes, fields), rows.first(attributes, rows.FLAG_FIELDS))
