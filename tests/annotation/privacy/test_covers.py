"""Blurs by hand, and over plates that labels reveal."""

import pytest

import mlcore.privacy.covers
from annotation.images import files
from annotation.images.models import Image
from annotation.labeling.models import Annotation
from tests.campaign import refused, run_jobs
from tests.pictures import HEIGHT, WIDTH, as_json, box, line, lsvt_line, photo

PLATE = "京A·12345"
CORNER = box(80, 50, 90, 60)
WHOLE = box(0, 0, WIDTH, HEIGHT)


def to_review(campaign):
    return {one["id"]: one["covers"] for one in campaign.get("blur-reviews")["results"]}


def test_a_blur_is_added_once_and_its_author_can_undo_it_only_within_the_task(campaign):
    (image,) = campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    campaign.cover(image, box(1, 1, 5, 5))
    shown = campaign.cover(image, by=campaign.ann)
    assert campaign.cover(image, by=campaign.ann) == shown
    (own,), path = shown["own_covers"], f"photos/{shown['key']}/covers"
    with refused(403):
        campaign.ann.delete(f"{path}/{campaign.image(image)['covers'][0]['id']}")
    campaign.ann.delete(f"{path}/{own['id']}")
    (own,) = campaign.cover(image, CORNER, by=campaign.ann)["own_covers"]
    campaign.submit(campaign.ann, task)
    with refused(403):
        campaign.ann.delete(f"{path}/{own['id']}")
    assert (len(campaign.image(image)["covers"]), to_review(campaign)) == (2, {})


@pytest.mark.parametrize("points", [WHOLE, box(10, 10, 30, 30)], ids=["much of it", "text"])
@pytest.mark.parametrize("kept", [True, False])
def test_a_blur_that_may_destroy_work_goes_before_an_admin_and_is_not_frozen_meanwhile(
    campaign, points, kept
):
    (image,) = campaign.add(1, full=True)
    campaign.post("gold/add", {"kind": "full", "images": [image]}), campaign.add(1, tasks="full")
    key = campaign.take(campaign.ann)["photo"]["key"]
    campaign.cover(image, points, by=campaign.ann)
    assert "blurs_to_review" in campaign.notices()
    campaign.post("releases", {"name": "v1"}), run_jobs("release")
    assert campaign.exported(release="v1")["1000"][0]["transcription"] == "###"
    assert campaign.admin.download(f"photos/{key}/unblurred") == photo(1000)

    (cover,) = to_review(campaign)[image]
    if kept:
        campaign.admin.post(f"photos/{key}/kept-covers", {"covers": [cover]})
        assert campaign.ann.get(f"photos/{key}")["own_covers"] == []
    else:
        campaign.admin.delete(f"photos/{key}/covers/{cover}")
    assert (to_review(campaign), campaign.notices()) == ({}, [])
    assert campaign.exported(release="v1")["1000"][0]["transcription"] == ("###" if kept else "招牌")
    assert (campaign.export(release="v1")["images/1000.jpg"] == photo(1000)) != kept


def test_a_blur_goes_before_an_admin_when_text_is_labelled_under_it_later(campaign):
    (image,) = campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    campaign.cover(image, box(10, 10, 30, 30), by=campaign.ann)
    assert to_review(campaign) == {}
    campaign.submit(campaign.ann, task)
    assert list(to_review(campaign)) == [image]
    campaign.post("images/erase", {"images": [image]})
    assert campaign.notices() == []


@pytest.mark.parametrize("source", ["import", "annotator", "reviewer", "stored earlier"])
def test_a_labelled_plate_is_blurred_until_an_admin_undoes_that(campaign, source):
    if source == "import":
        report = campaign.bring(
            {"1000.jpg": photo(1000), "labels.json": as_json({"1000": [lsvt_line(PLATE)]})}
        )
        assert "a blur covers it" in report["problems"][0]
    elif source == "stored earlier":
        campaign.add(1, full=True)
        Annotation.objects.update(labels=[line(PLATE)])
    else:
        campaign.set(pass_percent=0), campaign.add(1, tasks="full")
        typed = PLATE if source == "annotator" else "招牌"
        campaign.ann.post(f"leases/{campaign.take(campaign.ann)['lease']}/submit", {"lines": [line(typed)]})
        fault = {"kind": "text", "line": 0, "correction": {"text": PLATE}}
        campaign.review(lambda item: [fault] if source == "reviewer" else [])
    image = campaign.images()[0]["id"]
    assert bool(campaign.image(image)["covers"]) == (source != "stored earlier")
    exported = campaign.export()
    assert exported["images/1000.jpg"] != photo(1000)
    assert not any(b"12345" in content for content in exported.values())
    assert bool(to_review(campaign)) == (source == "reviewer"), "The annotator's text was no plate."

    shown = campaign.image(image)
    campaign.admin.delete(f"photos/{shown['photo']['key']}/covers/{shown['covers'][0]['id']}")
    assert campaign.exported()["1000"][0]["transcription"] == PLATE


def test_a_keyword_that_holds_a_plate_never_leaves(campaign):
    keywords = as_json({"a": [{"transcription": f"车牌{PLATE}"}, {"transcription": "新iPad10"}]})
    campaign.bring({"a.jpg": photo(1), "keywords.json": keywords})
    assert [one["transcription"] for one in campaign.exported("keywords.json")["a"]] == ["新iPad10"]
    assert campaign.bring(campaign.export())["unchanged_labels"] == 1


def test_adding_a_blur_does_not_blur_the_earlier_ones_again_and_each_can_be_undone(campaign, monkeypatch):
    (image,) = campaign.add(1)
    blurred, blur = [], mlcore.privacy.covers._blur
    monkeypatch.setattr(mlcore.privacy.covers, "_blur", lambda *given: blurred.append(1) or blur(*given))
    for left in range(0, 50, 10):
        key = campaign.cover(image, box(left, 0, left + 30, 40))["key"]
    assert len(blurred) == 5

    files.delete([str(Image.objects.get().served)])
    campaign.cover(image, CORNER)
    assert len(blurred) == 11, "Without the served copy, all are blurred again."
    for cover in campaign.image(image)["covers"]:
        campaign.admin.delete(f"photos/{key}/covers/{cover['id']}")
    assert files.read(str(Image.objects.get().served)) == photo(1000)
