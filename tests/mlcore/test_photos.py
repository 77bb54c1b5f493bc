import io
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

from mlcore.copies import clean_copy
from mlcore.messages import InputError
from mlcore.photos import decode, resized
from tests.pictures import encoded, picture


def test_fine_stripes_shrink_to_grey_and_not_to_a_false_pattern():
    stripes = np.zeros((401, 1001, 3), np.uint8)
    stripes[:, ::2] = 255
    small = resized(stripes, 192, 64)
    assert small.shape == (64, 192, 3)
    assert np.abs(small.astype(int) - 128).max() <= 1


def test_a_heic_photo_is_turned_once_and_copied_without_its_metadata():
    """The file is 96 by 64, blue with a red top left quarter, and has orientation 6 as a phone writes it."""
    original = Path(__file__).with_name("turned.heic").read_bytes()
    copy = clean_copy(original)
    assert (copy.suffix, copy.width, copy.height) == (".jpg", 64, 96)
    assert b"SecretCamera" in original
    assert b"SecretCamera" not in copy.data
    for pixels in (decode(original), decode(copy.data)):
        assert [pixels[10, 54].argmax(), pixels[10, 10].argmax(), pixels[80, 54].argmax()] == [0, 2, 2]
    for length in (40, len(original) // 2, len(original) - 20):
        with pytest.raises(InputError):
            clean_copy(original[:length])


@pytest.mark.interop
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_of_a_heic_photo_is_that_of_a_png(orientation):
    import pillow_heif

    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = orientation
    pillow_heif.from_pillow(picture()).save(file, exif=exif.tobytes(), quality=95)
    expected = decode(encoded(picture(), "PNG", orientation))
    assert np.abs(decode(file.getvalue()).astype(int) - expected).mean() < 8
