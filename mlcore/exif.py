"""Reading a photo's orientation from metadata that may be damaged, and stripping such metadata.

Pillow gives up at the first bad tag, and some tags make it refuse the whole file.
"""

import re
import struct
from contextlib import suppress
from dataclasses import dataclass

TIFF_HEADS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
PNG_HEAD = b"\x89PNG\r\n\x1a\n"

_ORIENTATION, _XMP = 274, 700
_PIXEL_TAGS = frozenset(
    {256, 257, 258, 259, 262, 266, 273, 277, 278, 279, 284, 292, 293, 317, 320, 322, 323, 324, 325, 332}
    | {338, 339, 347, *range(512, 522), 529, 530, 532, *range(32995, 32999), 0xBC01}
)
"""The TIFF tags that say how the pixels are stored."""
_WIDE_TYPES = {5: "II", 10: "ii", 11: "f", 12: "d", 16: "Q", 17: "q"}
"""The layouts of the TIFF types that are fractions, floats or 64-bit numbers."""
_INTACT_ORIENTATION = re.compile(
    rb"\x01\x12\0\x03\0\0\0\x01\0([\1-\10])|\x12\x01\x03\0\x01\0\0\0([\1-\10])\0"
)
_XMP_ORIENTATION = re.compile(rb'tiff:Orientation(?:="|>)([1-8])')


@dataclass(frozen=True, slots=True)
class _Directory:
    """The first list of tags in a TIFF file or an EXIF block."""

    order: str
    word: str
    """The layout of a count or an offset, which BigTIFF doubles."""
    start: int
    entries: list[tuple[int, int, int, bytes]]
    """Each has a tag, a type, a count, and its value or that value's offset."""

    @property
    def entry_layout(self) -> struct.Struct:
        return struct.Struct(f"{self.order}HH{self.word}{struct.calcsize('<' + self.word)}s")

    @property
    def count_layout(self) -> struct.Struct:
        return struct.Struct(self.order + ("Q" if self.word == "Q" else "H"))

    def offset(self, field: bytes) -> int:
        return int(struct.unpack(self.order + self.word, field)[0])


def _directory(block: bytes) -> _Directory | None:
    if not block.startswith(TIFF_HEADS):
        return None
    order = "<" if block.startswith(b"II") else ">"
    word, at = ("Q", 8) if b"+" in block[:4] else ("I", 4)
    try:
        directory = _Directory(order, word, struct.unpack_from(order + word, block, at)[0], [])
        (count,) = directory.count_layout.unpack_from(block, directory.start)
    except (struct.error, OverflowError):
        return None
    first, layout = directory.start + directory.count_layout.size, directory.entry_layout
    count = min(count, 0xFFFF, (len(block) - first) // layout.size)
    directory.entries.extend(layout.iter_unpack(block[first : first + count * layout.size]))
    return directory if count and directory.start >= 8 else None


def orientation(block: bytes) -> int | None:
    """The orientation, from 1 to 8, that an EXIF block or a TIFF file states, in whatever type."""
    block = block.removeprefix(b"Exif\0\0").removeprefix(b"Exif\0\0")
    if not (directory := _directory(block)):
        intact = _INTACT_ORIENTATION.search(block)
        return ord(intact[1] or intact[2]) if intact else None
    for tag, kind, count, field in sorted(directory.entries, key=lambda entry: entry[0]):
        if tag == _ORIENTATION:
            return _wide_number(block, directory, kind, field) or _small_number(kind, count, field)
        if tag == _XMP:
            start = directory.offset(field)
            stated = _XMP_ORIENTATION.search(block[start : start + count])
            return int(stated[1]) if stated else None
    return None


def _wide_number(block: bytes, directory: _Directory, kind: int, field: bytes) -> int | None:
    with suppress(KeyError, struct.error, ArithmeticError):
        layout = struct.Struct(directory.order + _WIDE_TYPES[kind])
        source, at = (field, 0) if layout.size <= len(field) else (block, directory.offset(field))
        number, divisor, *_rest = *layout.unpack_from(source, at), 1
        if number / divisor in range(1, 9):
            return int(number / divisor)
    return None


def _small_number(kind: int, count: int, field: bytes) -> int | None:
    """Read a mistyped orientation from the first byte that isn't blank, as a number or a digit."""
    if kind == 3 and count == 1:
        field = field[:2]
    first = field.strip(b"\0 ")[:1]
    number = int(first) if first.isdigit() else int.from_bytes(first)
    return number if number in range(1, 9) else None


def strip_tiff_metadata(tiff: bytes) -> bytes:
    """The first page, with only the tags that its pixels need."""
    if not (directory := _directory(tiff)):
        return tiff
    layout = directory.entry_layout
    kept = [layout.pack(*entry) for entry in directory.entries if entry[0] in _PIXEL_TAGS]
    no_next_page = struct.pack(directory.order + directory.word, 0)
    written = b"".join([directory.count_layout.pack(len(kept)), *kept, no_next_page])
    return b"".join([tiff[: directory.start], written, tiff[directory.start + len(written) :]])


def split_png(png: bytes) -> tuple[bytes, bytes]:
    """The file without its EXIF and text chunks, and its EXIF block."""
    kept, block, at = [PNG_HEAD], b"", len(PNG_HEAD)
    while at < len(png):
        end, kind = at + 12 + int.from_bytes(png[at : at + 4]), png[at + 4 : at + 8]
        if not kind.isalpha():
            break
        if kind == b"eXIf":
            block = png[at + 8 : end - 4]
        elif kind not in (b"tEXt", b"zTXt", b"iTXt"):
            kept.append(png[at:end])
        at = end
    return b"".join([*kept, png[at:]]), block
