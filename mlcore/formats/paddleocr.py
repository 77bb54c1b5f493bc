"""PaddleOCR and PPOCRLabel: a row is a path, a tab, and a JSON list of lines."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from mlcore.formats import parsing
from mlcore.formats.file_labels import FileLabels, LeftOut, linked_signs
from mlcore.formats.json_stream import loads
from mlcore.formats.text_file import NumberedLine
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Region

CACHE_SUFFIX = ".cach"
"""PPOCRLabel keeps what its model found in Cache.cach, and only what a person has checked in Label.txt."""
PLACEHOLDERS = (*parsing.PLACEHOLDERS, "NULL", "无法识别")
"""What PPOCRLabel puts in a new box, and in one that its model can't read, in each of its languages."""

_ROW = re.compile(r"([^\t]+?\.\w+)\s+(\[\s*(?:\{.*|\]))", re.DOTALL)
_PRINTED_PAIR = re.compile(r"""[(\[](['"])(.*)\1, [01]\.\d+[)\]]""", re.DOTALL)
"""A text and its score, as Python prints them."""
_KNOWN = frozenset({"points", "transcription", "id", "linking", "sign", *parsing.FLAG_FIELDS})


def fits(lines: list[NumberedLine]) -> bool:
    """Whether the rows are PaddleOCR detection labels. Brackets alone may be the text of a crop."""
    lists = [row[2] for _number, line in lines if (row := _ROW.fullmatch(line))]
    return 2 * len(lists) > len(lines) or any('"points"' in entries for entries in lists)


def read(lines: Iterable[NumberedLine], labels: FileLabels) -> None:
    add = labels.add_suggested if labels.name.lower().endswith(CACHE_SUFFIX) else labels.add
    for number, line in lines:
        with labels.row(number):
            if not (row := _ROW.fullmatch(line)):
                raise InputError(_("expected %(form)s") % {"form": "photo.jpg<TAB>[{...}]"})
            add(row[1], _with_signs(loads(row[2])), partial(_described, labels))


def _with_signs(lines: Any) -> Any:
    """Give each line the sign that its `linking` puts it in."""
    if not (isinstance(lines, list) and all(isinstance(line, dict) for line in lines)):
        return lines
    if not (links := [link for line in lines for link in line.get("linking") or ()]):
        return lines
    numbers = linked_signs([line.get("id") for line in lines], links)
    return [{"sign": number} | line for line, number in zip(lines, numbers, strict=True)]


def _described(labels: FileLabels, line: dict[str, Any]) -> Region:
    # A KIE export of ours has its class among its fields too.
    known = _KNOWN | {"label"} if labels.options.as_is else _KNOWN
    return labels.described(_region(labels, line), line, known, line.get("sign"))


def _region(labels: FileLabels, line: dict[str, Any]) -> Region:
    points, written = parsing.polygon(line["points"]), line.get("transcription")
    text = labels.text(written)
    if labels.options.as_is and "difficult" not in line:
        return labels.line(points, text, line)
    if pair := _PRINTED_PAIR.fullmatch(text):
        labels.leave_out(LeftOut.SCORE)
        text = pair[2]
    # The number 0 is what PaddleOCR's own copy of CTW1500 has for every text. And "difficult" says nothing
    # of a box that waits for its text, since some versions of PPOCRLabel mark each new box so.
    if text in PLACEHOLDERS or written in (None, 0):
        return Region(points)
    return labels.line(points, text, line)
