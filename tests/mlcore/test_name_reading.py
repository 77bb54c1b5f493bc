import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFont

from mlcore import fonts
from mlcore.name_reading import offers_for
from mlcore.names.index import NameIndex
from mlcore.names.known import KnownNames
from mlcore.prompted_reading import PromptedReader


@pytest.fixture
def board(reader):
    """Make a photo of texts, each given as (text, middle, size)."""

    def make(*texts, size=(800, 500)):
        canvas = Image.new("RGB", size, "white")
        for text, middle, height in texts:
            ImageDraw.Draw(canvas).text(middle, text, "black", ImageFont.truetype(fonts.SANS, height), "mm")
        return PromptedReader(reader, np.asarray(canvas))

    return make


def listed(*names):
    return KnownNames([NameIndex.of(names)] if names else [])


def texts(photo, *strokes, known=()):
    return [offer.text for offer in offers_for(photo, strokes, listed(*known))]


def test_a_tap_takes_the_script_under_it_and_also_offers_the_whole_line(board):
    photo = board(("MOON 明月茶楼", (400, 250), 70))
    chinese, whole, *_ = offers_for(photo, [((540, 250),)], listed())
    assert (chinese.text, whole.text.replace(" ", "")) == ("明月茶楼", "MOON明月茶楼")
    mask = shapely.Polygon(chinese.mask)
    assert [mask.contains(shapely.Point(x, 250)) for x in (220, 400, 640)] == [False, True, True]
    assert texts(photo, ((220, 250),))[0] == "MOON"
    assert texts(photo, ((395, 245), (640, 255)))[0] == "明月茶楼"
    assert texts(photo, ((150, 245), (640, 255)))[0] == whole.text
    assert texts(photo)[0] == "明月茶楼"


def test_a_letter_within_a_chinese_name_stays(board):
    assert texts(board(("东方E站", (400, 250), 70)), ((320, 250),))[0] == "东方E站"


def test_two_rows_are_one_name_by_a_tap_or_by_a_stroke_on_each(board):
    photo = board(("明月", (400, 190), 100), ("茶楼", (400, 305), 100))
    upper, lower = ((320, 190), (480, 190)), ((320, 305), (480, 305))
    assert texts(photo, ((370, 310),))[:2] == ["明月茶楼", "茶楼"]
    assert texts(photo, upper)[0] == "明月"
    assert texts(photo, upper, lower)[0] == texts(photo, upper, upper, lower)[0] == "明月茶楼"


def test_small_print_under_a_name_is_no_second_row(board):
    photo = board(("明月茶楼", (400, 200), 100), ("营业时间早九点至晚十点", (400, 285), 36))
    assert texts(photo, ((400, 200),))[0] == "明月茶楼"


def test_a_column_is_read_by_a_tap_and_by_a_stroke_upwards(board):
    photo = board(*[(one, (400, 120 + 85 * at), 80) for at, one in enumerate("明月茶楼")])
    assert texts(photo, ((400, 200),))[0] == texts(photo, ((400, 400), (400, 95)))[0] == "明月茶楼"


def test_a_tap_between_characters_far_apart_or_just_beside_them_finds_the_name(board):
    photo = board(*[(one, (160 + 160 * at, 250), 90) for at, one in enumerate("明月茶楼")])
    assert texts(photo, ((400, 250),))[0] == texts(photo, ((320, 320),))[0] == "明月茶楼"


def test_huge_and_tiny_names_are_found(board):
    assert texts(board(("茶楼", (640, 400), 600), size=(1280, 800)), ((640, 400),))[0] == "茶楼"
    assert texts(board(("明月茶楼", (3000, 2000), 24), size=(4000, 3000)), ((3000, 2000),))[0] == "明月茶楼"


def test_a_known_name_follows_a_sure_reading_and_one_unlike_it_is_left_out(board):
    photo = board(("明月茶楼", (400, 250), 70))
    offers = offers_for(photo, [((400, 250),)], listed("明月酒楼", "五金商店"))
    assert [(offer.text, offer.known) for offer in offers] == [("明月茶楼", False), ("明月酒楼", True)]


def test_a_known_name_beside_the_tapped_logo_is_marked_as_known(board):
    offers = offers_for(board(("MOON 明月茶楼", (400, 250), 70)), [((220, 250),)], listed("明月茶楼"))
    assert offers[0].text == "MOON"
    assert [offer.text for offer in offers if offer.known] == ["明月茶楼"]


def test_a_known_name_comes_before_a_doubtful_reading(board):
    photo = board(("明月茶楼", (400, 250), 70), ("■", (510, 262), 70))
    assert texts(photo, ((360, 250),))[0] != "明月茶楼"
    assert texts(photo, ((360, 250),), known=["明月茶楼"])[0] == "明月茶楼"


def test_where_there_is_no_text_nothing_is_offered(board):
    photo = board()
    for strokes in (
        [],
        [((0, 0),)],
        [((800, 500),) * 3],
        [((0, 0), (800, 0)), ((50, 50), (300, 200), (50, 50))],
    ):
        assert texts(photo, *strokes) == []
