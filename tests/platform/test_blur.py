import io

import numpy as np
import pytest
from PIL import ExifTags, Image

from mlcore import photos
from tests.hub import refusing_hub
from tests.mlcore.privacy.streets import Street
from tests.model_files import with_toy_faces
from tests.pictures import photo, write_files


@pytest.fixture
def models(models_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(with_toy_faces(models_folder, tmp_path / "models")))


def encoded(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def test_copies_are_blurred_upright_and_bare_under_their_own_names(command, tmp_path, models):
    street, exif = Street(), Image.Exif()
    street.plate("京A·F0236", 60, 330)
    street.plate("人民路", 400, 20)
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "a secret"
    sideways = street.image.rotate(90, expand=True)
    kinds = {"街/a.JPG": "JPEG", "a.png": "PNG", "a.webp": "WEBP", "a.tif": "TIFF"}
    write_files(tmp_path / "in", {name: encoded(sideways, kind, exif=exif) for name, kind in kinds.items()})
    write_files(tmp_path / "in", {"cut.jpg": b"x"})
    result = command("blur", "in", "--out", "out")
    assert (result.status, result.err.partition(":")[0]) == (0, "cut.jpg")
    assert "4 photos" in result.out
    assert sum(path.is_file() for path in (tmp_path / "out").rglob("*")) == len(kinds)
    for name, kind in kinds.items():
        data = (tmp_path / "out" / name).read_bytes()
        assert (Image.open(io.BytesIO(data)).format, b"a secret" in data) == (kind, False)
        pixels = photos.decode(data).astype(int)
        assert np.abs(np.diff(pixels[335:380, 65:230], axis=1)).max() < 20
        assert np.abs(pixels - street.pixels)[:200].mean() < 1


def test_a_photo_that_cannot_keep_its_suffix_takes_no_other_photos_name(command, tmp_path, models):
    write_files(tmp_path / "in", {"a.heic": photo(1), "a.jpg": photo(2), "b.heic": photo(3)})
    assert command("blur", "in", "--out", "out").status == 0
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["a.heic.jpg", "a.jpg", "b.jpg"]
    assert (tmp_path / "out/a.jpg").read_bytes() == photo(2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("in --out in", "would overwrite"),
        ("in --out link", "would overwrite"),
        ("in/a.jpg --out in", "would overwrite"),
        ("in --out in/more", "would overwrite"),
        ("in --out in/a.jpg", "takes a folder"),
        ("nowhere --out out", "does not exist"),
        ("in --out out", "STREETSCRIBE_MODELS"),
    ],
)
def test_a_failure_is_one_line_and_writes_nothing(command, tmp_path, models_folder, monkeypatch, line, cause):
    files = {"a.jpg": photo(1), "more/a.jpg": photo(2)}
    write_files(tmp_path / "in", files)
    (tmp_path / "link").symlink_to("in")
    with refusing_hub(monkeypatch, 404):
        result = command("blur", *line.split())
    assert (result.status, result.err.count("\n"), cause in result.err) == (1, 1, True)
    assert {name: (tmp_path / "in" / name).read_bytes() for name in files} == files
    assert not (tmp_path / "out").exists()
