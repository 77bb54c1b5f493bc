"""The XML of CTW1500's training set: each `box` has a `label`, and its polygon in `segs`."""

from collections.abc import Iterable
from functools import partial
from pathlib import PurePath
from typing import Any
from xml.etree.ElementTree import Element

from mlcore.formats import parsing
from mlcore.formats.file_labels import FileLabels
from mlcore.regions import Region

ROOT = "Annotations"


def read(elements: Iterable[Element], labels: FileLabels) -> bool:
    """Read the images into `labels`, and return whether there were any."""
    number = 0
    for number, image in enumerate((one for one in elements if one.tag == "image"), start=1):
        boxes = [{part.tag: part.text or part.attrib or "" for part in box} for box in image.iterfind("box")]
        with labels.row(number):
            labels.add(image.get("file") or PurePath(labels.name).stem, boxes, partial(_region, labels))
    return number > 0


def _region(labels: FileLabels, box: dict[str, Any]) -> Region:
    labels.leave_out_fields(box, {"label", "segs"})
    return parsing.region(parsing.polygon(box["segs"].split(",")), box.get("label"))
