"""Writing datasets for PaddleOCR's detectors and recognisers."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import orjson
from PIL import Image

from mlcore import crops, photos
from mlcore.fields import signs
from mlcore.fields.definitions import FieldType, Scope
from mlcore.formats import lsvt, parsing
from mlcore.formats import paddleocr_config as config
from mlcore.formats.export_writer import ExportItem, ExportWriter
from mlcore.regions import Region, Value

_IGNORED = (parsing.ILLEGIBLE, "*")
_OTHER = "other"
"""The class that PaddleOCR takes for background."""
_CROP_HEIGHTS = 8, 256


def write_detection(items: Iterable[ExportItem], output: ExportWriter) -> None:
    samples: Counter[str] = Counter()
    for item, lines in _listable(items, output, holds_fields=True):
        samples[item.split] += bool(lines)
        output.report_loss("no_text_skipped", item, not lines)
        path = f"images/{item.name}"
        output.photo(path, item)
        entries = [_entry(item, line, output) for line in lines]
        output.line(config.list_name("det", item.split), f"{path}\t{orjson.dumps(entries).decode()}")
    output.file(config.config_name("det"), config.detection(samples))


def write_kie(items: Iterable[ExportItem], output: ExportWriter) -> None:
    """Write for key information extraction. The class is a one-choice field, a required one first."""
    one_choice = (one for one in output.field_set.in_use(Scope.LINE) if one.type == FieldType.CHOICE)
    field = max(one_choice, key=lambda one: one.required, default=None)
    for item, lines in _listable(items, output, holds_fields=True):
        if not (legible := output.legible(item, lines)):
            continue
        links = [link for sign in signs.signs_of(legible) for link in pairwise(sign)]
        linking = defaultdict(list)
        for link in links:
            for end in link:
                linking[end].append(link)
        entries = [
            _entry(item, line, output)
            | {
                "label": _kie_class(line.fields.get(field.name) if field else None),
                "id": at,
                "linking": linking[at],
            }
            for at, line in enumerate(legible)
        ]
        output.photo(path := f"images/{item.name}", item)
        output.line(f"kie_{item.split}.txt", f"{path}\t{orjson.dumps(entries).decode()}")
    classes = dict.fromkeys([_OTHER, *(_kie_class(one.name) for one in (field.choices if field else ()))])
    output.file("class_list.txt", "".join(f"{name}\n" for name in classes).encode())


def _kie_class(choice: Value | None) -> str:
    return (
        _OTHER
        if choice is None or str(choice).lower() in ("other", "others", "ignore", "其他")
        else str(choice)
    )


def _entry(item: ExportItem, line: Region, output: ExportWriter) -> dict[str, Any]:
    text = output.text_or_illegible_mark(item, line, _IGNORED.__contains__)
    return {"transcription": text, "points": line.points} | lsvt.description(line)


def write_recognition(items: Iterable[ExportItem], output: ExportWriter) -> None:
    characters: set[str] = set()
    samples: Counter[str] = Counter()
    longest = 0
    for item, lines in _listable(items, output):
        if not (legible := output.legible(item, lines)):
            continue
        pixels = photos.decode(item.photo())
        for number, line in enumerate(legible):
            path, text = f"crops/{item.name.stem}_{number}.jpg", output.on_one_line(item, line.text)
            output.file(path, _crop(pixels, line))
            output.line(config.list_name("rec", item.split), f"{path}\t{text}")
            characters.update(text)
            samples[item.split] += 1
            longest = max(longest, len(text))
            output.report_loss("long_lines", item, _ctc_steps(text) > config.CTC_STEPS)
    # PaddleOCR adds the space itself, with use_space_char.
    dictionary = "".join(f"{character}\n" for character in sorted(characters - {" "}))
    output.file(config.DICTIONARY, dictionary.encode())
    output.file(config.config_name("rec"), config.recognition(samples, longest))


def _ctc_steps(text: str) -> int:
    """Return the number of CTC steps that a text needs: one per character, and a blank between repeats."""
    return len(text) + sum(first == second for first, second in pairwise(text))


def _listable(
    items: Iterable[ExportItem], output: ExportWriter, *, holds_fields: bool = False
) -> Iterator[tuple[ExportItem, Sequence[Region]]]:
    for item, lines in output.fully_labelled(items, holds_fields=holds_fields):
        if re.search(r"[\t\r\n]", item.name.name):
            output.report_loss("names", item)
            output.leave_out(item)
        else:
            yield item, lines


def _crop(pixels: photos.Pixels, line: Region) -> bytes:
    """Return the line's rectified crop as a JPEG. A vertical line lies on its side, as in PaddleOCR."""
    track = crops.track_of(line)
    lowest, highest = _CROP_HEIGHTS
    strip = crops.straighten(pixels, track, min(max(round(crops.extent(track)[1]), lowest), highest))
    encoded = io.BytesIO()
    Image.fromarray(strip).save(encoded, "JPEG", quality=95, subsampling=0)
    return encoded.getvalue()
