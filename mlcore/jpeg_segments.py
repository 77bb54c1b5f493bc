"""A JPEG file's segments: dropping its metadata, and telling a lost end marker from lost pixels."""

import io
import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

HEAD, END = b"\xff\xd8\xff", b"\xff\xd9"

# Inside compressed data a 0xFF is followed by 0x00 or a restart marker; anything else starts a segment.
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_END_OF_IMAGE, _SCAN, _COMMENT, _APP0, _APP1, _APP15 = 0xD9, 0xDA, 0xFE, 0xE0, 0xE1, 0xEF
_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_PROGRESSIVE_FRAMES = (0xC2, 0xCA)
_PLAIN_JFIF_LENGTH = 14
_FILLERS = (bytes(range(1, 255)), bytes(range(170, 0, -1)))


class _Segment(NamedTuple):
    code: int
    start: int
    end: int
    payload: bytes


def _segments(jpeg: bytes) -> Iterator[_Segment]:
    """Yield the segments, up to and including the first end marker."""
    position = 0
    while marker := _MARKER.search(jpeg, position):
        start, code = marker.start(), jpeg[marker.start() + 1]
        if code == _END_OF_IMAGE:
            yield _Segment(code, start, marker.end(), b"")
            return
        position = start + 2 + int.from_bytes(jpeg[start + 2 : start + 4])
        yield _Segment(code, start, position, jpeg[start + 4 : position])


def without_metadata(jpeg: bytes) -> bytes:
    """Return the JPEG without comments, application data and trailing bytes.

    The pixels are not re-encoded.
    """
    kept, position = [], 0
    for code, start, end, payload in _segments(jpeg):
        about_colour = payload.startswith((b"ICC_PROFILE\0", b"Adobe")) or (
            payload.startswith(b"JFIF\0") and len(payload) == _PLAIN_JFIF_LENGTH
        )
        wanted = code != _COMMENT and (about_colour or not _APP0 <= code <= _APP15)
        kept.append(jpeg[position : end if wanted else start])
        if code == _END_OF_IMAGE:
            return b"".join(kept)
        position = end
    return b"".join([*kept, jpeg[position:]])


def exif_block(jpeg: bytes) -> bytes:
    blocks = (each.payload for each in _segments(jpeg) if each.code == _APP1)
    return next((block for block in blocks if block.startswith(b"Exif")), b"")


def lacks_end(jpeg: bytes) -> bool:
    return not jpeg.endswith(END) and all(each.code != _END_OF_IMAGE for each in _segments(jpeg))


def restore_end_marker(jpeg: bytes) -> bytes | None:
    """The file with its end marker put back, or None if pixel data is missing too.

    Given the marker, libjpeg makes up whatever is missing. So a file is whole only if it has all its scans,
    and its pixels are the same whichever bytes are put before the marker.
    """
    jpeg = jpeg.removesuffix(b"\xff")
    segments = list(_segments(jpeg))
    if not _has_every_scan(segments):
        return None
    last_scan = max(each.end for each in segments if each.code == _SCAN)
    next_restart = bytes([0xFF, 0xD0 + len(_RESTART.findall(jpeg, last_scan)) % 8])
    pixels = _checksum(jpeg + END)
    same = all(_checksum(jpeg + filler + next_restart + filler + END) == pixels for filler in _FILLERS)
    return jpeg + END if same else None


def _has_every_scan(segments: list[_Segment]) -> bool:
    """Whether each of the 64 coefficients of each component is given down to its last bit."""
    if not (frame := next((each for each in segments if each.code in _FRAMES), None)):
        return False
    missing = {(component, at) for component in frame.payload[6::3] for at in range(64)}
    for scan in (each.payload for each in segments if each.code == _SCAN and len(each.payload) >= 6):
        first, last, bits = scan[-3:] if frame.code in _PROGRESSIVE_FRAMES else (0, 63, 0)
        if bits & 0x0F == 0:
            missing -= {(component, at) for component in scan[1:-3:2] for at in range(first, last + 1)}
    return not missing


def _checksum(jpeg: bytes) -> int:
    with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
        return zlib.crc32(image.tobytes())
