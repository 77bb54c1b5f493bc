"""Photos with faults that leave their pixels whole, and ones whose text a plain conversion would hide."""

import io
import random
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from mlcore.copies import clean_copy
from mlcore.messages import InputError
from mlcore.photos import decode
from tests.pictures import encoded, photo, picture

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SMALL = picture().resize((12, 8))
ORIENTATION = 274
TAGS = [270, 271, 282, 283, 296, 306, 531, 700, 33723, 34377, 34665, 34675, 34853, 40965]
TURNED = (ORIENTATION, 3, 1, b"\6\0")
WRONG = [
    (2, 2, b"7\0"),
    (2, 7, b"72 dpi\0"),
    (1, 1, b"H"),
    (3, 2, b"H\0H\0"),
    (5, 1, bytes(8)),
    (7, 5, b"\xff" * 5),
    (9, 1, b"\xff" * 4),
    (12, 1, struct.pack("<d", float("nan"))),
    (2, 90, b"\xff\xff\xff\x7f"),
    (99, 1, b"\1"),
]


def directory(entries, start):
    """Little-endian tags, to be put at `start` and followed by their long values."""
    listed, values = b"", b""
    for tag, kind, count, value in sorted(entries):
        if len(value) > 4:
            value, values = struct.pack("<I", start + 6 + 12 * len(entries) + len(values)), values + value
        listed += struct.pack("<HHI4s", tag, kind, count, value)
    return struct.pack("<H", len(entries)) + listed + bytes(4) + values


def block(entries):
    return b"Exif\0\0II*\0\x08\0\0\0" + directory(entries, 8)


def tagged(kind, entries):
    if not kind.startswith("TIFF"):
        return encoded(SMALL, kind, exif=block(entries))
    packed = kind == "TIFF, packed"
    pixels = zlib.compress(SMALL.tobytes()) if packed else SMALL.tobytes()
    layout = {256: 12, 257: 8, 258: 8, 259: 8 if packed else 1, 262: 2, 273: 8, 277: 3, 279: len(pixels)}
    entries = [*entries, *((tag, 3, 1, struct.pack("<H", value)) for tag, value in layout.items())]
    return b"II*\0" + struct.pack("<I", 8 + len(pixels)) + pixels + directory(entries, 8 + len(pixels))


KINDS = ["JPEG", "PNG", "WEBP", "TIFF", "TIFF, packed"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_mistyped_tag_changes_nothing(kind):
    expected = clean_copy(tagged(kind, [TURNED]))
    assert (expected.width, expected.height, expected.orientation) == (8, 12, 6)
    for tag in TAGS:
        for wrong in WRONG:
            unit = [] if tag == 296 else [(296, 3, 1, b"\3\0")]
            assert clean_copy(tagged(kind, [TURNED, *unit, (tag, *wrong)])) == expected, (tag, wrong)


@pytest.mark.parametrize("kind", KINDS)
def test_an_orientation_of_any_type_turns_the_photo(kind):
    expected = clean_copy(tagged(kind, [TURNED]))
    numbers = [
        (5, 1, struct.pack("<II", 12, 2)),
        (11, 1, struct.pack("<f", 6)),
        (12, 1, struct.pack("<d", 6)),
    ]
    for value in [(2, 2, b"6\0"), (3, 2, b"\6\0\0\0"), *numbers, *((type, 1, b"\6") for type in range(14))]:
        if value[0] != 5 or len(value[2]) == 8:
            assert clean_copy(tagged(kind, [(ORIENTATION, *value)])) == expected, value
    for value in [(3, 1, b"\0\0"), (3, 1, b"\x09\0"), (2, 4, b"top\0")]:
        assert clean_copy(tagged(kind, [(ORIENTATION, *value)])).orientation == 1


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_damaged_exif_block_never_keeps_a_photo_out(kind):
    rng, whole = random.Random(0), block([(271, 2, 6, b"Canon\0"), TURNED, (282, 5, 1, bytes(8))])
    assert clean_copy(encoded(SMALL, kind, exif=whole.replace(b"II*", b"???"))).orientation == 6
    file = encoded(SMALL, kind, exif=whole)
    start = file.index(whole[6:])
    for _ in range(200):
        damaged = bytearray(file)
        for _ in range(3):
            damaged[start + rng.randrange(len(whole) - 6)] = rng.randrange(256)
        assert decode(bytes(damaged)).shape in ((8, 12, 3), (12, 8, 3))


def test_the_exif_of_a_heic_photo_has_no_say():
    file = (Path(__file__).parent / "turned.heic").read_bytes()
    expected, start = clean_copy(file), file.index(b"MM\0*")
    for at in range(start, file.index(b"SecretCamera")):
        for value in (1, 2, 5, 255):
            assert clean_copy(file[:at] + bytes([value]) + file[at + 1 :]) == expected


JPEGS = [{}, {"progressive": True}, {"restart_marker_blocks": 2}, {"orientation": 6}, {"optimize": True}]


@pytest.mark.parametrize("options", JPEGS)
def test_a_jpeg_without_its_end_marker_comes_in_with_every_pixel(options):
    for seed in range(10):
        whole = photo(seed, **options)
        for cut in (1, 2):
            copy = clean_copy(whole[:-cut]).data
            assert np.array_equal(decode(copy), decode(clean_copy(whole).data))
            assert np.array_equal(decode(whole[:-cut]), decode(whole))
            assert clean_copy(copy).data == copy
            Image.open(io.BytesIO(copy)).load()


@pytest.mark.parametrize("options", JPEGS)
def test_a_jpeg_that_lacks_pixel_data_is_refused(options):
    whole = encoded(picture().resize((48, 32)), **options)
    for length in range(whole.index(b"\xff\xda"), len(whole) - 3):
        with pytest.raises(InputError):
            clean_copy(whole[:length])


def drawing(*shapes):
    image = Image.new("RGBA", (100, 60))
    for box, colour in shapes:
        ImageDraw.Draw(image).rectangle(box, colour)
    return image


STROKE, OTHER, BOARD = (10, 10, 14, 50), (40, 10, 90, 50), (4, 4, 95, 55)


@pytest.mark.parametrize(
    ("shapes", "ground"),
    [
        ([(STROKE, "white")], 0),
        ([(STROKE, (255, 250, 240, 100))], 0),
        ([(STROKE, "white"), (OTHER, "red")], 0),
        ([(STROKE, "white"), (OTHER, "black")], 128),
        ([(STROKE, "black")], 255),
        ([(STROKE, (0, 0, 0, 60))], 255),
        ([(BOARD, "white"), (STROKE, "black")], 255),
        ([(OTHER, "blue"), ((5, 5, 6, 6), "white")], 255),
    ],
)
@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_the_ground_is_white_unless_that_would_hide_something(shapes, ground, kind):
    copy = clean_copy(encoded(drawing(*shapes), kind))
    assert decode(copy.data)[0, 0] == pytest.approx([ground] * 3, abs=3)


@pytest.mark.parametrize("suffix", [".png", ".tif"])
@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA"])
@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
def test_data_that_fills_only_some_of_16_bits_keeps_its_brightness(suffix, mode, bits):
    samples = np.asarray(picture().convert(mode)).astype(np.uint16) << (bits - 8)
    if mode != "L":
        samples[..., :3] = samples[..., 2::-1].copy()
    pixels = decode(cv2.imencode(suffix, samples)[1].tobytes())
    assert np.array_equal(pixels, picture().convert(mode).convert("RGB"))


def test_a_hot_pixel_does_not_darken_12_bit_data():
    grey = np.asarray(picture().convert("L"))
    samples = grey.astype(np.uint16) << 4
    samples[0, 0] = 65535
    pixels = decode(cv2.imencode(".png", samples)[1].tobytes())[..., 0]
    assert pixels[0, 0] == 255
    assert np.array_equal(pixels[1:], grey[1:])


def test_a_dim_picture_that_was_widened_to_16_bits_stays_dim():
    dim = np.asarray(picture().convert("L")) // 5
    assert np.array_equal(decode(cv2.imencode(".png", dim.astype(np.uint16) * 257)[1].tobytes())[..., 0], dim)
