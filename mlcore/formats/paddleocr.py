"""PaddleOCR and PPOCRLabel: a row is a path, a tab, and a JSON list of lines or the text of a crop."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import orjson
from PIL import Image

from mlcore import crops, photos
from mlcore.formats import rows
from mlcore.formats.file_labels import FileLabels
from mlcore.formats.json_stream import loaded
from mlcore.formats.writing import Item, Output
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Region

_ROW = re.compile(r"([^\t]+?\.\w+)\s+(\[\s*(?:\{.*|\]))", re.DOTALL)
_UNREAD = ("TEMPORARY", "待识别")
"""What PPOCRLabel puts in a box until it has a text."""
_IGNORED = (rows.ILLEGIBLE, "*")
_CROP_HEIGHTS = 8, 256


def fits(lines: list[tuple[int, str]]) -> bool:
    """Brackets alone don't tell, since they can be the text of a crop."""
    lists = [row[2] for _number, line in lines if (row := _ROW.fullmatch(line))]
    return 2 * len(lists) > len(lines) or any('"points"' in entries for entries in lists)


def read(lines: Iterable[tuple[int, str]], labels: FileLabels) -> None:
    for number, line in lines:
        with labels.row(number):
            if not (row := _ROW.fullmatch(line)):
                raise InputError(_("expected %(form)s") % {"form": "photo.jpg<TAB>[{...}]"})
            labels.add(row[1], loaded(row[2]), _region)


def _region(line: dict[str, Any]) -> Region:
    text = line.get("transcription")
    unread = text in _UNREAD and "difficult" in line
    return rows.hinted(rows.polygon(line["points"]), "" if unread else text, line.get("difficult"))


def write_detection(items: Iterable[Item], output: Output) -> None:
    for item, lines in _listable(items, output):
        path = f"images/{item.name}"
        output.photo(path, item)
        entries = [
            {"transcription": output.unflagged(item, line, _IGNORED.__contains__), "points": line.points}
            for line in lines
        ]
        output.line(f"det_gt_{item.split}.txt", f"{path}\t{orjson.dumps(entries).decode()}")


def write_recognition(items: Iterable[Item], output: Output) -> None:
    characters: set[str] = set()
    for item, lines in _listable(items, output):
        legible = [line for line in lines if line.text.strip() and not line.illegible]
        output.lose("no_text", item, not lines)
        output.lose("illegible_lines", item, len(lines) - len(legible))
        if not legible:
            output.leave_out(item)
            continue
        pixels = photos.decode(item.photo())
        for number, line in enumerate(legible):
            path, text = f"crops/{item.name.stem}_{number}.jpg", output.on_one_line(item, line.text)
            output.file(path, _crop(pixels, line))
            output.line(f"rec_gt_{item.split}.txt", f"{path}\t{text}")
            characters.update(text)
    # PaddleOCR adds the space itself, with use_space_char.
    output.file("dict.txt", "".join(f"{character}\n" for character in sorted(characters - {" "})).encode())


def _listable(items: Iterable[Item], output: Output) -> Iterator[tuple[Item, Sequence[Region]]]:
    for item, lines in output.fully_labelled(items):
        if re.search(r"[\t\r\n]", item.name.name):
            output.lose("names", item)
            output.leave_out(item)
        else:
            yield item, lines


def _crop(pixels: photos.Pixels, line: Region) -> bytes:
    """Level, and about as large as in the photo. A vertical line lies on its side, as PaddleOCR's do."""
    track = crops.track_of(line)
    lowest, highest = _CROP_HEIGHTS
    strip = crops.straighten(pixels, track, min(max(round(crops.extent(track)[1]), lowest), highest))
    encoded = io.BytesIO()
    Image.fromarray(strip).save(encoded, "JPEG", quality=95, subsampling=0)
    return encoded.getvalue()
