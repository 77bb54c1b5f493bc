from random import Random

import numpy as np
import pytest

from mlcore import matching, photos
from mlcore.geometry import ious, to_shapely
from mlcore.networks.manifest import Settings
from mlcore.networks.ppocr.large_photos import Tiling
from mlcore.prefill import views
from mlcore.regions import Keyword
from tests.mlcore.boards import Board

SETTINGS = Settings(0.2, 0.45, 1.1, max_side=960)


@pytest.mark.parametrize(
    ("longer", "scales"), [(640, []), (1920, []), (1921, [0.75]), (5120, [0.75]), (12000, [0.75, 0.25])]
)
def test_only_a_large_photo_has_finer_scales(longer, scales):
    assert SETTINGS.finer_scales(longer, 600) == SETTINGS.finer_scales(600, longer) == scales


@pytest.mark.parametrize("seed", range(12))
def test_tiles_and_seams_give_each_pixel_its_own_value_at_a_bounded_cost(seed):
    rng, seen = Random(seed), []
    size = rng.sample([rng.randint(1921, 5000), rng.choice([9, 500, rng.randint(900, 2500)])], 2)
    pixels = np.random.default_rng(seed).integers(0, 255, (size[1], size[0], 3), np.uint8)

    def detector(images):
        seen.append(images.shape[1:3])
        return images[:, None, :, :, 0].astype(np.float32)

    whole = Tiling.of(size, 0.75, 960).detect(detector, pixels)
    assert np.array_equal(whole, photos.resized(pixels, *whole.shape[::-1])[..., 0])
    assert all(rows % 32 == columns % 32 == 0 and rows * columns <= 1024**2 for rows, columns in seen)
    assert sum(rows * columns for rows, columns in seen) < 1.6 * whole.size


@pytest.fixture(scope="module")
def photo():
    """Small print across a seam, along one and over a crossing, and a name that is larger than a tile."""
    board = Board(size=(3840, 2160))
    lines = [
        board.write("营业时间早八点", 1210, 200, size=20),
        board.write("订餐电话请拨打", 400, 705, size=20),
        board.write("欢迎光临本店", 2500, 705, size=20),
        board.write("五金建材", 600, 1100, size=600),
    ]
    return board.pixels, lines


def test_small_and_huge_lines_are_each_read_once_and_whole(reader, photo):
    pixels, lines = photo
    read = reader.read(pixels)
    assert [line.text for line in read] == [line.text for line in lines]
    overlaps = ious(*(to_shapely([line.points for line in each]) for each in (read, lines)))
    assert overlaps.diagonal().min() > 0.6


def test_a_keyword_is_matched_in_the_small_print(reader, photo):
    pixels, lines = photo
    [found] = matching.match(reader, pixels, [Keyword(lines[2].text)])
    assert np.allclose(found.points, lines[2].points, atol=10)


def test_small_print_is_seen_in_more_than_one_view_of_pre_fill(reader, photo):
    pixels, lines = photo
    encoded = reader.encode(pixels)
    found = views.candidates(encoded, views.lines_in_view(encoded), quick=False)
    assert {one.view for one in found if one.reading.text == lines[0].text} >= {0, 2}
