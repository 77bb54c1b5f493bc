import shutil

import pytest
from urllib3 import encode_multipart_formdata

from annotation.glyphs import indexes
from annotation.jobs.models import Job
from annotation.learning import live_reader
from tests.browser.team import jpeg
from tests.campaign import refused, run_jobs
from tests.glyphs import STROKES, crop, font_with
from tests.hub import refusing_hub
from tests.pictures import box

RARE = "㐂"
WHOLE = box(0, 0, 77, 77)


def task_showing(campaign, character):
    campaign.bring({"a.jpg": jpeg(crop(character))}, tasks="weak")
    lease = campaign.take(campaign.ann, "weak")["lease"]
    return lambda **asked: campaign.ann.post(f"leases/{lease}/lookup", asked)["candidates"]


def add_font(campaign, data):
    body, kind = encode_multipart_formdata([("file", ("字体.otf", data))])
    return campaign.admin._checked(
        "POST", f"{campaign.path}/fonts", body=body, headers={"Content-Type": kind}
    ).json()


def test_the_index_is_built_once_and_the_models_reading_is_merged_in(campaign, models_folder):
    look_up = task_showing(campaign, "永")
    for asked in ({}, {"box": WHOLE}):
        with refused(409, code="indexing"):
            look_up(**asked)
    assert len(run_jobs("glyphs")) == 1
    assert look_up(box=WHOLE)[0] == {"text": "永", "by_shape": True, "by_model": True}
    assert "王" in [one["text"] for one in look_up(strokes=STROKES)[:3]]
    assert look_up(box=box(0, 0, 6, 6)) == look_up() == []
    assert Job.objects.filter(kind="glyphs").count() == 1
    for asked in ({"strokes": []}, {"strokes": [[[1e300, 0]]]}, {"box": box(500, 500, 600, 600)}):
        with refused(400):
            look_up(**asked)


def test_an_added_font_brings_its_characters_until_it_is_removed_and_no_model_is_needed(
    campaign, monkeypatch, settings
):
    look_up = task_showing(campaign, RARE)
    font = add_font(campaign, data := font_with(RARE + "A,"))
    assert (font["name"], font["characters"]) == ("Noto Serif SC Regular", 2)
    with refused(409, code="font_known"):
        add_font(campaign, data)
    run_jobs("glyphs")
    live_reader._why_unavailable.cache_clear(), live_reader._reader.cache_clear()
    with refusing_hub(monkeypatch, 404):
        assert look_up(box=WHOLE)[0] == {"text": RARE, "by_shape": True, "by_model": False}
        with_font = campaign.get("glyphs")["entries"]
        campaign.admin.delete(f"{campaign.path}/fonts/{font['id']}")
        run_jobs("glyphs")
        assert RARE not in [one["text"] for one in look_up(box=WHOLE)]
    live_reader._why_unavailable.cache_clear()
    assert campaign.get("glyphs")["entries"] == with_font - 2
    assert len(list(settings.MEDIA_ROOT.rglob("texts.npy"))) == 1


def test_a_cancelled_build_is_left_alone_for_a_while_and_a_lost_index_is_built_again(
    campaign, clock, settings
):
    look_up = task_showing(campaign, "永")
    with refused(409, code="indexing"):
        look_up()
    campaign.admin.post(f"jobs/{Job.objects.get(kind='glyphs').pk}/cancel")
    with refused(409, code="no_index"):
        look_up()
    for _ in range(2):
        clock.advance(minutes=11)
        with refused(409, code="indexing"):
            look_up()
        run_jobs("glyphs")
        assert look_up() == []
        shutil.rmtree(settings.MEDIA_ROOT / "glyphs"), indexes._open.cache_clear()


@pytest.mark.parametrize(
    "data", [b"hello", b"OTTO" + bytes(2000), jpeg(crop("永"))], ids=["text", "damaged", "photo"]
)
def test_what_is_no_font_is_refused(campaign, data):
    with refused(400, "not a TrueType"):
        add_font(campaign, data)
    assert campaign.get("glyphs")["fonts"] == []
