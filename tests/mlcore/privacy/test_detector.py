import json

import numpy as np
import pytest
import shapely

from mlcore import photos
from mlcore.geometry import to_shapely
from mlcore.networks import weights
from mlcore.privacy.detector import PrivacyDetector, load_detector
from mlcore.privacy.yunet import YuNet
from tests.mlcore.privacy.streets import BLUE, GREEN, WHITE, YELLOW, Street, rectangle
from tests.model_files import with_toy_faces


@pytest.fixture(scope="module")
def toy(models_folder, tmp_path_factory):
    return YuNet(
        *weights.locate(weights.FACES, with_toy_faces(models_folder, tmp_path_factory.mktemp("toy")))
    )


@pytest.fixture(scope="module")
def detector(toy, reader):
    return PrivacyDetector(toy, reader)


def covered(points, covers, kind):
    area = shapely.union_all(to_shapely([cover.points for cover in covers if cover.kind == kind]))
    return (area & shapely.Polygon(points)).area / shapely.Polygon(points).area


@pytest.mark.parametrize(
    ("text", "ground"),
    [
        ("京A·F0236", BLUE),
        ("粤B·D12345", GREEN),
        ("苏E·1234学", YELLOW),
        ("鲁·B\n52817", YELLOW),
        ("豫·P\n7352挂", YELLOW),
        ("ABC-5678", WHITE),
    ],
    ids=ascii,
)
def test_a_plate_is_covered_and_the_signs_beside_it_are_not(detector, text, ground):
    street = Street()
    plate = street.plate(text, 60, 330, ground)
    for row, sign in enumerate(["人民路128号", "88886666", "13812345678", "28500"]):
        street.plate(sign, 400, 20 + 100 * row)
    covers = detector.find(street.pixels)
    assert len(covers) == 1
    assert covered(plate, covers, "plate") > 0.9


def test_a_model_number_among_other_lines_is_no_plate(detector):
    street = Street()
    for row, text in enumerate(["滚针轴承", "BK0810", "日本进口"]):
        street.plate(text, 200, 100 + 56 * row, WHITE)
    assert detector.find(street.pixels) == []


def test_small_things_in_a_large_photo_are_covered_where_tiles_meet(detector):
    street = Street(4000, 1000)
    face, plate = street.face(1350, 200), street.plate("沪C·88B21", 1430, 700, width=96)
    covers = detector.find(street.pixels)
    assert [cover.kind for cover in covers].count("plate") == 1
    assert min(covered(face, covers, "face"), covered(plate, covers, "plate")) > 0.9


@pytest.mark.parametrize(("scale", "mirrored"), [(1, False), (0.5, True), (2.5, True)])
def test_sightings_are_in_the_photos_own_pixels(toy, scale, mirrored):
    street = Street()
    street.face(512, 64)
    seen = toy.detect(street.pixels, scale, mirrored=mirrored)
    middles = (seen[:, :2] + seen[:, 2:4]) / 2
    assert len(middles)
    assert np.abs(middles - (544, 96)).max() <= 32


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 700)])
def test_a_photo_of_any_shape_is_searched(detector, size):
    assert detector.find(Street(*size).pixels) == []


def test_a_missing_face_model_is_named_with_the_way_out(tmp_path, monkeypatch):
    monkeypatch.setenv("STREETSCRIBE_MODELS", str(tmp_path))
    with pytest.raises(weights.ModelUnavailable, match=r"2023mar\.onnx is missing.*STREETSCRIBE_MODELS"):
        load_detector()


@pytest.mark.parametrize("kind", ["face", "plate"])
def test_real_faces_and_plates_are_covered(real_data, models_folder, kind):
    folder, detector = real_data / "data/privacy", load_detector()
    boxes = json.loads((folder / "boxes.json").read_bytes())

    def shares(name):
        covers = detector.find(photos.decode((folder / name).read_bytes()))
        return [covered(rectangle(x, y, x + w, y + h), covers, kind) for x, y, w, h in boxes[name]]

    found = np.concatenate(list(detector.map(shares, [name for name in boxes if name.startswith(kind)])))
    assert (found >= 0.8).mean() >= 0.92
