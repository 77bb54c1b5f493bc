"""Writing datasets for PaddleOCR's detectors and recognisers."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import orjson
from PIL import Image

from mlcore import crops, photos
from mlcore.formats import paddleocr_config as config
from mlcore.formats import parsing
from mlcore.formats.export_writer import ExportItem, ExportWriter
from mlcore.regions import Region

_IGNORED = (parsing.ILLEGIBLE, "*")
_CROP_HEIGHTS = 8, 256


def write_detection(items: Iterable[ExportItem], output: ExportWriter) -> None:
    samples: Counter[str] = Counter()
    for item, lines in _listable(items, output):
        samples[item.split] += bool(lines)
        output.report_loss("no_text_skipped", item, not lines)
        path = f"images/{item.name}"
        output.photo(path, item)
        entries = [
            {
                "transcription": output.text_or_illegible_mark(item, line, _IGNORED.__contains__),
                "points": line.points,
            }
            for line in lines
        ]
        output.line(config.list_name("det", item.split), f"{path}\t{orjson.dumps(entries).decode()}")
    output.file(config.config_name("det"), config.detection(samples))


def write_recognition(items: Iterable[ExportItem], output: ExportWriter) -> None:
    characters: set[str] = set()
    samples: Counter[str] = Counter()
    longest = 0
    for item, lines in _listable(items, output):
        legible = [line for line in lines if line.text.strip() and not line.illegible]
        output.report_loss("no_text", item, not lines)
        output.report_loss("illegible_lines", item, len(lines) - len(legible))
        if not legible:
            output.leave_out(item)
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
    items: Iterable[ExportItem], output: ExportWriter
) -> Iterator[tuple[ExportItem, Sequence[Region]]]:
    for item, lines in output.fully_labelled(items):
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
