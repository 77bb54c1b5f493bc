"""What the model offers beside a line's text: other readings, and that the line is illegible."""

from types import SimpleNamespace

import pytest

from annotation.labeling.models import Annotation, Suggestion, Task
from annotation.learning import live_reader
from mlcore.regions import Region, as_points
from tests.campaign import refused
from tests.pictures import box

PLATE, FOREIGN_PLATE = "京A·12345", "AB-1234"
TOP, BOTTOM, CORNER = (
    as_points(points) for points in (box(10, 5, 40, 20), box(10, 35, 40, 55), box(80, 50, 90, 60))
)
MISREAD = Region(TOP, "面管", score=0.7, alternatives=("面馆", "面官"))
FAINT = Region(BOTTOM, illegible=True, score=0.4, alternatives=("小字",))


def prefilled(campaign, *lines):
    campaign.set(unassisted_percent=0)
    (image,) = campaign.add(1, tasks="full")
    Suggestion.objects.create(image_id=image, model_version=0, readings=[one.to_json() for one in lines])
    return image


def alternatives_in(task):
    return [one.get("alternatives") for one in task["labels"]["lines"]]


def test_alternatives_reach_the_editor_and_its_draft_but_not_the_label(campaign):
    prefilled(campaign, MISREAD, FAINT)
    task = campaign.take(campaign.ann)
    assert alternatives_in(task) == [["面馆", "面官"], ["小字"]]
    campaign.ann.put(f"leases/{task['lease']}/draft", task["labels"])
    reopened = campaign.take(campaign.ann)
    assert (reopened["began_from"], alternatives_in(reopened)) == ("draft", alternatives_in(task))

    campaign.ann.post(f"leases/{task['lease']}/submit", task["labels"])
    assert Annotation.objects.get().labels == [
        Region(TOP, "面管").to_json(),
        Region(BOTTOM, illegible=True).to_json(),
    ]


@pytest.mark.parametrize("alternatives", ["面馆", [["面馆"]], ["长" * 1001], ["面"] * 101])
def test_malformed_alternatives_are_refused(campaign, alternatives):
    prefilled(campaign, MISREAD)
    path = f"leases/{campaign.take(campaign.ann)['lease']}/draft"
    with refused(400):
        campaign.ann.put(path, {"lines": [MISREAD.to_json() | {"alternatives": alternatives}]})


@pytest.mark.parametrize(
    ("blur", "prefill", "read"),
    [
        (None, [[FOREIGN_PLATE, "面馆"]], [FOREIGN_PLATE, "面馆"]),
        (("face", CORNER), [[FOREIGN_PLATE, "面馆"]], [FOREIGN_PLATE, "面馆"]),
        (("plate", CORNER), [["面馆"]], ["面馆"]),
        (("face", TOP), [], None),
    ],
)
def test_an_alternative_spells_out_no_plate_and_nothing_under_a_blur(
    campaign, monkeypatch, blur, prefill, read
):
    line = Region(TOP, "面管", score=0.7, alternatives=(PLATE, FOREIGN_PLATE, "面馆"))
    image = prefilled(campaign, line)
    if blur:
        key = campaign.image(image)["photo"]["key"]
        campaign.admin.post(f"photos/{key}/covers", {"kind": blur[0], "points": blur[1]})
    task = campaign.take(campaign.ann)
    assert alternatives_in(task) == prefill

    monkeypatch.setattr(live_reader, "pointer", lambda *_, **__: SimpleNamespace(read_box=lambda _: line))
    assert campaign.ann.post(f"leases/{task['lease']}/read", {"box": TOP})["line"].get("alternatives") == read


@pytest.mark.parametrize(
    ("line", "reviewed"),
    [
        (MISREAD, True),
        (Region(TOP, "面管", score=0.7, alternatives=(PLATE,)), False),
        (Region(TOP, illegible=True, score=0.4, alternatives=("小字",)), False),
    ],
)
def test_a_blur_over_a_likely_plate_or_an_illegible_line_needs_no_admin(campaign, line, reviewed):
    image = prefilled(campaign, line)
    campaign.take(campaign.ann)
    campaign.cover(image, TOP, by=campaign.ann)
    assert bool(campaign.get("blur-reviews")["results"]) == reviewed


def test_illegible_lines_do_not_count_in_what_prefill_saves(campaign):
    prefilled(campaign, MISREAD, FAINT)
    task = campaign.take(campaign.ann)
    campaign.ann.post(f"leases/{task['lease']}/submit", task["labels"])
    assert Task.objects.values_list("first_lines", "suggested_lines", "kept_lines").get() == (1, 1, 1)
