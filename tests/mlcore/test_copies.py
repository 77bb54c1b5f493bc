import io
import random
import warnings

import numpy as np
import pytest
from PIL import Image

from mlcore import photos
from mlcore.copies import clean_copy
from mlcore.messages import InputError
from tests.pictures import encoded, photo, picture

KINDS = ["JPEG", "PNG", "WEBP", "TIFF"]


def difference(first, second):
    return np.abs(np.asarray(first, dtype=float) - np.asarray(second, dtype=float)).mean()


@pytest.mark.parametrize("kind", KINDS)
def test_the_copy_is_upright_as_the_model_sees_it_and_its_copy_is_itself(kind):
    original = photo(kind=kind, orientation=6)
    copy = clean_copy(original)
    assert (copy.width, copy.height, copy.orientation) == (64, 96, 6)
    for data in (original, copy.data):
        assert difference(photos.decode(data), picture().transpose(Image.Transpose.ROTATE_270)) < 12
    assert clean_copy(copy.data).data == copy.data


@pytest.mark.parametrize("progressive", [False, True])
def test_an_upright_jpeg_loses_its_metadata_and_not_a_pixel(progressive):
    exif = Image.Exif()
    exif[0x010F] = "SECRET"
    original = photo(exif=exif, comment="SECRET", xmp=b"SECRET", progressive=progressive) + b"SECRET"
    copy = clean_copy(original).data
    assert b"SECRET" not in copy
    assert difference(photos.decode(copy), photos.decode(original)) == 0


def test_transparency_is_laid_on_white_and_16_bits_are_scaled():
    assert photos.decode(encoded(Image.new("RGBA", (1, 1)), "PNG")).tolist() == [[[255] * 3]]
    assert photos.decode(encoded(Image.new("I;16", (1, 1), 0x8000), "PNG")).tolist() == [[[128] * 3]]


def test_a_picture_too_large_or_of_another_format_is_refused(monkeypatch):
    with pytest.raises(InputError, match="not a JPEG"):
        clean_copy(photo(kind="GIF"))
    monkeypatch.setattr(photos, "MAX_PIXELS", 100)
    with pytest.raises(InputError, match="megapixels"):
        clean_copy(photo())


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_file_is_refused_or_gives_a_copy_that_opens(kind):
    rng, whole = random.Random(0), encoded(picture().resize((12, 8)), kind, orientation=6)
    refused = 0
    for _ in range(300):
        damaged = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(min(len(whole), 200))] = rng.randrange(256)
        try:
            with warnings.catch_warnings(action="ignore"):
                copy = clean_copy(bytes(damaged))
        except InputError:
            refused += 1
        else:
            assert Image.open(io.BytesIO(copy.data)).convert("RGB").size == (copy.width, copy.height)
    assert refused
