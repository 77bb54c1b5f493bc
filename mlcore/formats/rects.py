"""ReCTS: one JSON file an image, with its `lines`. The `chars` repeat them, and are not read."""

from collections.abc import Mapping
from functools import partial
from pathlib import PurePath
from typing import Any

from mlcore.formats import parsing
from mlcore.formats.file_labels import FileLabels
from mlcore.regions import Region

_KNOWN = frozenset({"points", "transcription", *parsing.FLAG_FIELDS})


def fits(document: Mapping[str, Any]) -> bool:
    return isinstance(lines := document.get("lines"), list) and (
        document.keys() == {"lines", "chars"}
        or any(isinstance(one, dict) and "ignore" in one for one in lines)
    )


def read(document: Mapping[str, Any], labels: FileLabels) -> None:
    labels.add(PurePath(labels.name).stem, document["lines"], partial(_region, labels))
    labels.leave_out_fields(document, {"lines"})


def _region(labels: FileLabels, line: dict[str, Any]) -> Region:
    labels.leave_out_fields(line, _KNOWN)
    return labels.line(parsing.polygon(line["points"]), line.get("transcription"), line)
