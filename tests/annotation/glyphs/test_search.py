import pytest

from annotation.glyphs.models import Lettering
from tests.browser.team import jpeg
from tests.campaign import Campaign, refused, run_jobs
from tests.glyphs import STROKES
from tests.mlcore.boards import Board
from tests.pictures import as_json, lsvt_line

SIGNS = {"a": ("王记面馆", "王记面馆"), "b": ("老王牛肉", "老壬牛肉"), "c": ("北京银行", "北京银行")}
"""What each shows, and what was typed."""


def bring(campaign, signs):
    files, labels = {}, {}
    for number, (name, (shown, typed)) in enumerate(signs.items()):
        line = (board := Board()).write(shown, 30, 30 + 90 * number)
        files[f"{name}.jpg"], labels[name] = jpeg(board.pixels), [lsvt_line(typed, line.points)]
    campaign.bring(files | {"labels.json": as_json(labels)})


def letter(campaign):
    campaign.post("lettering")
    return run_jobs("letter")[0].report


def search(campaign, **asked):
    return {one["typed"]: one["matches"] for one in campaign.post("shape-search", asked)}


def test_one_character_typed_in_two_ways_is_found_by_its_shape(campaign):
    bring(campaign, SIGNS)
    assert (search(campaign, character="王"), campaign.get("glyphs")["unlettered"]) == ({}, 3)
    assert letter(campaign) == {"images": 3, "characters": 12}
    found = search(campaign, character="王")
    assert {typed: [one["line"] for one in matches] for typed, matches in found.items()} == {
        "王": ["王记面馆"],
        "壬": ["老壬牛肉"],
    }
    with refused(409, code="indexing"):
        search(campaign, strokes=STROKES)
    run_jobs("glyphs")
    (odd,) = found["壬"]
    for asked in ({"strokes": STROKES}, {"image": odd["image"], "box": odd["points"]}):
        assert set(list(search(campaign, **asked))[:2]) == {"王", "壬"}
    other = Campaign("Other", campaign.admin)
    assert search(other, character="王") == {}
    with refused(404):
        search(other, image=odd["image"], box=odd["points"])


def test_a_corrected_label_is_cut_out_again_and_an_erased_photo_leaves_no_shape(campaign):
    bring(campaign, SIGNS), letter(campaign)
    bring(campaign, SIGNS | {"b": ("老王牛肉", "老王牛肉")})
    assert list(search(campaign, character="王")) == ["王"]
    assert letter(campaign)["images"] == 1
    matches = search(campaign, character="王")["王"]
    campaign.cover(matches[0]["image"], matches[0]["points"])
    assert (len(search(campaign, character="王")["王"]), campaign.get("glyphs")["unlettered"]) == (1, 1)
    campaign.post("images/erase", {"images": [one["image"] for one in matches]})
    assert Lettering.objects.get().typed == "北京银行"


@pytest.mark.parametrize("asked", [{}, {"character": "王记"}, {"character": "𪚥"}, {"image": 1}])
def test_a_search_that_names_no_one_shape_is_refused(campaign, asked):
    with refused(400):
        search(campaign, **asked)
