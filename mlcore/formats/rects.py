"""ReCTS: one JSON file an image, with its `lines`. The `chars` repeat them, and are not read."""

from pathlib import PurePath
from typing import Any

from mlcore.formats import rows
from mlcore.formats.rows import Labels
from mlcore.regions import Region


def fits(document: dict[str, Any]) -> bool:
    return isinstance(lines := document.get("lines"), list) and (
        document.keys() == {"lines", "chars"}
        or any(isinstance(one, dict) and "ignore" in one for one in lines)
    )


def read(document: dict[str, Any], name: str) -> Labels:
    labels = Labels()
    labels.add(PurePath(name).stem, document["lines"], _region, name)
    return labels


def _region(line: dict[str, Any]) -> Region:
    return rows.hinted(rows.polygon(line["points"]), line.get("transcription"), line.get("ignore"))
