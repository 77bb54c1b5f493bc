import io
import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from mlcore import photos
from mlcore.privacy.covers import BlurredCopy, Cover, blurred, blurred_copy, is_made_unreadable
from tests.mlcore.privacy.streets import GREEN, YELLOW, Street, rectangle


def noise(side):
    return np.random.default_rng(0).integers(0, 256, (side, side, 3), np.uint8)


def face(*sides):
    return Cover("face", rectangle(*sides))


def test_a_cover_survives_json():
    cover = Cover("plate", ((0.5, 1.25), (9.0, 1.0), (9.0, 4.0)))
    assert Cover.from_json(json.loads(json.dumps(cover.to_json()))) == cover


def test_covers_load_no_model_runtime():
    script = "import sys, mlcore.privacy.covers; print({'openvino', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("side", [24, 900])
def test_at_any_size_the_blur_does_not_depend_on_the_detail_beneath(side):
    pixels, cell = noise(side), side // 3
    other = pixels.copy()
    other[cell : 2 * cell, cell : 2 * cell] = np.rot90(pixels[cell : 2 * cell, cell : 2 * cell])
    covers = [face(0, 0, side, side)]
    assert np.array_equal(blurred(pixels, covers), blurred(other, covers))
    assert np.abs(np.diff(blurred(pixels, covers).astype(int), axis=1)).max() <= 4


def test_only_the_pixels_inside_a_cover_change():
    pixels = noise(60)
    covers = [Cover("face", ((0, 0), (40, 0), (0, 40))), face(50, 50, 90, 90), face(70, 0, 80, 9)]
    changed = (blurred(pixels, covers) != pixels).any(axis=2)
    rows, columns = np.indices(changed.shape)
    assert np.array_equal(changed, (rows + columns < 40) | ((rows >= 50) & (columns >= 50)))
    assert np.array_equal(pixels, noise(60))


@pytest.mark.parametrize(
    ("mode", "kind", "options", "drift"),
    [
        ("RGB", "PNG", {}, 0),
        ("L", "JPEG", {}, 0.2),
        *[("RGB", "JPEG", {"subsampling": each, "quality": 85}, 0.2) for each in (0, 1, 2)],
        ("RGB", "JPEG", {"progressive": True}, 0.2),
        ("RGB", "JPEG", {"keep_rgb": True}, 0.2),
    ],
)
def test_a_blurred_copy_keeps_its_format_and_the_rest_of_its_picture(mode, kind, options, drift):
    street, encoded = Street(401, 203), io.BytesIO()
    plate = street.plate("京A·12345", 10, 10)
    street.plate("鲜花", 7, 111, YELLOW)
    street.plate("水果", 211, 121, GREEN)
    street.image.convert(mode).save(encoded, kind, **options)
    clean, covers = encoded.getvalue(), [Cover("plate", plate)]
    copy = blurred_copy(clean, covers)
    difference = np.abs(photos.decode(copy).astype(int) - photos.decode(clean))
    assert difference[96:].mean() <= drift
    assert difference[10:66, 10:186].mean() > 20
    assert Image.open(io.BytesIO(copy)).format == kind
    assert (blurred_copy(clean, covers), blurred_copy(clean, [])) == (copy, clean)


@pytest.mark.parametrize(
    ("covers", "expected"),
    [
        ([], False),
        ([face(0, 50, 200, 90)], False),
        ([face(0, 18, 200, 90)], False),
        ([face(195, 0, 260, 40)], False),
        ([face(100, -10, 120, 40)], True),
        ([face(100, -10, 106, 40), face(106, -10, 112, 40)], True),
        ([face(100, -10, 106, 40), face(100, -10, 106, 40)], False),
        ([face(0, 10, 200, 90)], True),
    ],
)
def test_a_line_is_hidden_once_about_a_character_of_it_is(covers, expected):
    assert is_made_unreadable([rectangle(0, 0, 200, 20), rectangle(0, 100, 9, 109)], covers) == [
        expected,
        False,
    ]


@pytest.mark.parametrize(("kind", "options"), [("PNG", {}), ("JPEG", {"quality": 95, "subsampling": 2})])
def test_blurring_one_cover_at_a_time_gives_the_picture_of_blurring_all_at_once(kind, options):
    rng, encoded = np.random.default_rng(0), io.BytesIO()
    Image.fromarray(noise(200)).save(encoded, kind, **options)
    clean = encoded.getvalue()
    frame = [face(0, 0, 90, 9), face(0, 0, 9, 90), face(81, 0, 90, 90), face(0, 81, 90, 90)]
    covers = frame + [
        Cover("face", (rng.uniform(0, (160, 80)) + rng.uniform(0, 40, (3, 2))).round(1).tolist())
        for _ in range(40)
    ]
    copy = clean
    for at, cover in enumerate(covers):
        copy = blurred_copy(clean, [cover], BlurredCopy(copy, covers[:at]))
    difference = np.abs(photos.decode(copy).astype(int) - photos.decode(blurred_copy(clean, covers)))
    assert not difference[144:].any(), "Away from the covers, nothing is lost by repeated encoding."
    assert difference[:120].mean() <= (4 if kind == "JPEG" else 0)
