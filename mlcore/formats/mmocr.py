"""MMOCR: the `data_list` of 1.x, and the JSON rows of 0.x. The other files of 0.x are COCO."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from mlcore.formats import coco, lsvt, parsing
from mlcore.formats.export_writer import ExportItem, ExportWriter
from mlcore.formats.file_labels import FileLabels
from mlcore.formats.json_stream import LISTS
from mlcore.regions import Region

_HEAD = {
    "metainfo": {
        "dataset_type": "TextDetDataset",
        "task_name": "textdet",
        "category": [{"id": 0, "name": "text"}],
    }
}
_KNOWN = frozenset({"polygon", "bbox", "text", "ignore", "sign"})


def fits(document: Mapping[str, Any]) -> bool:
    return isinstance(document.get("metainfo"), dict) and isinstance(document.get("data_list"), LISTS)


def read(document: Mapping[str, Any], labels: FileLabels) -> None:
    if "recog" in str(document["metainfo"]).lower():
        return
    for number, image in enumerate(document["data_list"], start=1):
        with labels.row(number):
            labels.add(image["img_path"], image["instances"], partial(_region, labels))
            labels.note_size(image["img_path"], image.get("width"), image.get("height"))


def _region(labels: FileLabels, instance: dict[str, Any]) -> Region:
    points = (
        parsing.polygon(instance["polygon"])
        if instance.get("polygon")
        else parsing.rectangle(*instance["bbox"])
    )
    line = parsing.region(points, labels.text(instance.get("text")), instance.get("ignore"))
    return labels.described(line, instance, _KNOWN, instance.get("sign"))


def read_row(image: dict[str, Any], labels: FileLabels) -> None:
    labels.add(image["file_name"], image["annotations"], partial(coco.region, labels, ("text",)))
    labels.note_size(image["file_name"], image.get("width"), image.get("height"))


def write(items: Iterable[ExportItem], output: ExportWriter) -> None:
    for item, lines in output.fully_labelled(items, holds_fields=True):
        path = f"textdet_imgs/{item.split}/{item.name}"
        output.photo(path, item)
        image = {"img_path": path, "width": item.width, "height": item.height}
        instances = [
            {
                "polygon": parsing.flatten(line.points),
                "bbox": parsing.bounds(line.points),
                "bbox_label": 0,
                "ignore": line.illegible,
                "text": parsing.marked_text(line),
            }
            | lsvt.description(line)
            for line in lines
        ]
        output.extend(f"textdet_{item.split}.json", _HEAD, data_list=[image | {"instances": instances}])
