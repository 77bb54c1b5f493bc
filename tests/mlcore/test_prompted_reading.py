import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from mlcore import crops, fonts
from mlcore.geometry import ious, to_shapely
from mlcore.prompted_reading import PromptedReader
from mlcore.regions import as_points
from mlcore.text import simplify
from tests.signs import sign


def is_line(found, line):
    return (
        simplify(found.text) == line.text
        and ious(to_shapely([found.points]), to_shapely([line.points]))[0, 0] > 0.6
    )


def middle_of(line, *shares):
    return as_points(np.mean(crops.section(crops.track_of(line), at, at), axis=0) for at in shares)


@pytest.mark.parametrize("seed", [1, 3])
def test_a_box_a_click_and_a_stroke_either_way_each_find_the_line(reader, seed):
    pointer = PromptedReader(reader, sign(seed).pixels)
    for line in sign(seed).lines:
        assert is_line(pointer.read_box(line.points), line)
        assert is_line(pointer.read_along(middle_of(line, 0.4)), line)
        assert is_line(pointer.read_along(middle_of(line, 0.02, 0.5, 0.98)), line)
        assert is_line(pointer.read_along(middle_of(line, 0.98, 0.02)), line)


def test_a_box_on_upside_down_text_is_turned_and_keeps_its_corners(reader):
    shop = sign(1)
    name = as_points(np.subtract(shop.pixels.shape[1::-1], shop.lines[0].points))
    found = PromptedReader(reader, shop.pixels[::-1, ::-1].copy()).read_box(crops.from_top_left(name))
    assert (found.text, found.points) == (shop.lines[0].text, name)


def test_a_stroke_takes_only_the_part_of_a_line_that_it_covers(reader):
    canvas = Image.new("RGB", (900, 300), "white")
    ImageDraw.Draw(canvas).text(
        (50, 110), "欢迎光临老北京炸酱面", "black", ImageFont.truetype(fonts.SANS, 60)
    )
    assert PromptedReader(reader, np.asarray(canvas)).read_along(((50, 155), (290, 155))).text == "欢迎光临"


def test_a_curved_stroke_gives_a_polygon(reader):
    canvas = Image.new("L", (800, 500), 255)
    places = [(400 + 300 * np.sin(angle), 450 - 300 * np.cos(angle)) for angle in np.linspace(-0.9, 0.9, 10)]
    for character, (x, y), angle in zip(
        "正宗老字号牛肉面馆", places[:9], np.linspace(-0.9, 0.9, 10), strict=False
    ):
        tile = Image.new("L", (80, 80), 0)
        ImageDraw.Draw(tile).text((40, 40), character, 255, ImageFont.truetype(fonts.SANS, 54), "mm")
        canvas.paste(
            0, (round(x) - 40, round(y) - 40), tile.rotate(-np.degrees(angle), Image.Resampling.BICUBIC)
        )
    found = PromptedReader(reader, np.asarray(canvas.convert("RGB"))).read_along(as_points(places[:9]))
    assert (found.text, len(found.points)) == ("正宗老字号牛肉面馆", 12)


def test_small_text_in_a_large_photo_is_found_by_a_click(reader):
    canvas = Image.new("RGB", (6000, 4000), "white")
    ImageDraw.Draw(canvas).text((4000, 3000), "营业时间", "black", ImageFont.truetype(fonts.SANS, 30))
    assert PromptedReader(reader, np.asarray(canvas)).read_at((4050, 3022)).text == "营业时间"


def test_where_there_is_no_text_nothing_is_found(reader):
    pointer = PromptedReader(reader, np.full((300, 400, 3), 200, np.uint8))
    for stroke in ([(0, 0)], [(400, 300)] * 3, [(0, 0), (400, 0)], [(50, 50), (300, 200), (50, 50)]):
        assert pointer.read_along(as_points(stroke)) is None
