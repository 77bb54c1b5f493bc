"""Label Studio's JSON export: tasks whose results are in percent, and share an id within a region."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from mlcore.formats import rows
from mlcore.formats.file_labels import FileLabels
from mlcore.formats.json_stream import LISTS
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.photos import is_photo
from mlcore.regions import Region

_UPLOADED = re.compile(r"^/data/upload/(\d+/)?([0-9a-f]{8}-)?")
_TAGS = ("labels", "rectanglelabels", "polygonlabels", "choices")


def fits(document: Any) -> bool:
    return any(isinstance(task, dict) and isinstance(task.get("data"), dict) for task in _tasks(document))


def _tasks(document: Any) -> Sequence[Any]:
    return document if isinstance(document, LISTS) else [document]


def read(document: Any, labels: FileLabels) -> None:
    for number, task in enumerate(_tasks(document), start=1):
        with labels.row(number):
            done = task.get("annotations") or task.get("completions") or ()
            if not (done := [one for one in done if not one.get("was_cancelled")]):
                continue
            chosen = max(reversed(done), key=lambda one: bool(one.get("ground_truth")))
            key, regions = _photo(task["data"]), _regions(chosen["result"])
            # A text or a choice for the whole photo doesn't say that it has no lines.
            if chosen["result"] and not regions:
                raise InputError(_("expected a list of lines"))
            labels.add(key, regions, _region)
            if regions:
                labels.note_size(key, regions[0].get("original_width"), regions[0].get("original_height"))


def _photo(data: dict[str, Any]) -> str:
    for value in data.values():
        if not isinstance(value, str):
            continue
        if value.startswith(("http:", "https:", "/data/")):
            address = urlsplit(value)
            value = parse_qs(address.query).get("d", [_UPLOADED.sub("", unquote(address.path))])[0]
        if is_photo(PurePath(value)):
            return str(value)
    raise InputError(_("it names no photo"))


def _regions(results: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each region's results as one object. Relations have no value, and answers about the photo no size."""
    merged: dict[Any, dict[str, Any]] = defaultdict(dict)
    for position, result in enumerate(results):
        if "value" in result:
            merged[result.get("id", position)] |= result | result["value"]
    return [region for region in merged.values() if region.keys() & {"original_width", "x", "points"}]


def _region(region: dict[str, Any]) -> Region:
    across, down = float(region["original_width"]) / 100, float(region["original_height"]) / 100
    if "points" in region:
        points = rows.polygon([(float(x) * across, float(y) * down) for x, y in region["points"]])
    elif "height" in region and not region["type"].startswith("keypoint"):
        x, y, width, height = (float(region[field]) for field in ("x", "y", "width", "height"))
        box = rows.rectangle(x * across, y * down, (x + width) * across, (y + height) * down)
        points = rows.rotated(box, region.get("rotation"), box[0])
    else:
        raise rows.no_outline(region["type"])
    text = region.get("text")
    tags = {str(tag).lower() for field in _TAGS for tag in region.get(field) or ()}
    return rows.hinted(
        points,
        " ".join(text) if isinstance(text, list) else text,
        bool(tags & rows.ILLEGIBLE_CLASSES),
    )
