import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.images.models import Image
from annotation.labeling.models import AcceptedLabel, Suggestion
from annotation.review.models import CheckItem, Comparison
from annotation.workflows.sweeping import sweep
from tests.campaign import refused
from tests.pictures import as_json, box, line, lsvt_line, photo


def row(number, text):
    return line(text, box(4, 2 + 11 * number, 40, 10 + 11 * number), not text)


TRUE = [row(0, "兰州"), row(1, "拉面"), row(2, "招牌")]
MISREAD, STRAY = row(0, "三州"), row(3, "一")
PREFILL = [MISREAD, TRUE[1], STRAY]
"""It has three errors: a wrong text, a missed line and an extra one."""


def bring(campaign, lines):
    labels = [lsvt_line(**one) for one in lines]
    campaign.bring({"1.jpg": photo(1), "labels.json": as_json({1: labels})})


@pytest.fixture
def image(campaign):
    """The id of an imported gold image with a pre-fill, which each newcomer gets first."""
    bring(campaign, TRUE)
    campaign.post("gold/add", {"kind": "full", "count": 1})
    image = Image.objects.get()
    Suggestion.objects.create(image=image, model_version=0, readings=PREFILL)
    campaign.add(2, tasks="full")
    campaign.set(qualification_tasks=1, gold_percent=0, gold_bar_percent=0)
    return image.pk


def answer(campaign, lines, person=None):
    task = campaign.take(person := person or campaign.ann)
    body = {"lines": lines, "suggestion": task["labels"].get("suggestion")}
    return person.post(f"leases/{task['lease']}/submit", body)


def let_through(campaign):
    """Each person's (errors let through, errors in the pre-fill)."""
    scores = [one["prefill_errors"] for one in campaign.get("quality")["people"]]
    return [(one["wrong"], one["units"]) for one in scores]


def fault_in_gold(campaign, **fault):
    label = AcceptedLabel.objects.get(gold=True)
    CheckItem.objects.create(project=label.project, queue="suspicious", annotation=label.annotation, line=0)
    campaign.verdict(campaign.item(queue="suspicious"), [{"kind": "text", "line": 0} | fault])


def test_each_person_has_their_own_share_which_only_admins_see(campaign, image):
    assert answer(campaign, PREFILL).keys() == {"annotation"}
    answer(campaign, [MISREAD, row(1, "拉画"), TRUE[2]], campaign.bob)
    assert let_through(campaign) == [(3, 3), (1, 3)]
    assert [one["gold"]["wrong"] for one in campaign.get("quality")["people"]] == [3, 2]
    for person in (campaign.ann, campaign.rae):
        with refused(403):
            person.get(f"{campaign.path}/quality")


def test_a_task_that_opened_empty_has_no_prefill_errors(campaign, image, monkeypatch):
    campaign.set(unassisted_percent=5)
    monkeypatch.setattr("annotation.labeling.services.holdouts.withholding_chances", lambda *_: (1, 1))
    answer(campaign, TRUE[:1])
    assert let_through(campaign) == [(0, 0)]


def test_the_prefill_that_the_task_opened_with_counts_and_not_a_newer_one(campaign, image):
    task = campaign.take(campaign.ann)
    Suggestion.objects.create(image_id=image, model_version=1, readings=TRUE)
    body = {"lines": PREFILL, "suggestion": task["labels"]["suggestion"]}
    campaign.ann.post(f"leases/{task['lease']}/submit", body)
    assert let_through(campaign) == [(3, 3)]


def test_a_correction_of_the_gold_label_clears_who_kept_the_right_text(campaign, image):
    answer(campaign, [MISREAD, *TRUE[1:]])
    assert let_through(campaign) == [(1, 3)]
    fault_in_gold(campaign, correction={"text": MISREAD["text"]})
    assert let_through(campaign) == [(0, 2)]
    # The corrected label is still an imported one, which may leave small print unmarked.
    answer(campaign, [MISREAD, *TRUE[1:], row(3, "")], campaign.bob)
    assert campaign.get("quality")["people"][1]["gold"] == {"units": 3, "wrong": 0}


def test_a_gold_label_that_was_sent_back_judges_nobody(campaign, image):
    answer(campaign, PREFILL)
    fault_in_gold(campaign)
    sweep()
    assert let_through(campaign) == [(0, 0)]


def test_an_import_that_replaces_the_gold_label_is_followed_by_the_sweep(campaign, image):
    answer(campaign, PREFILL)
    bring(campaign, [*TRUE, STRAY])
    assert let_through(campaign) == [(0, 0)]
    sweep()
    assert let_through(campaign) == [(2, 2)]


def test_a_line_that_was_blurred_is_not_missed_even_after_the_blur_is_undone(campaign, image):
    campaign.cover(image, TRUE[2]["points"])
    answer(campaign, TRUE[:2])
    assert campaign.get("quality")["people"][0]["gold"] == {"units": 2, "wrong": 0}
    assert let_through(campaign) == [(0, 2)]
    stored = Image.objects.get(pk=image)
    campaign.admin.delete(f"photos/{stored.key}/covers/{stored.covers[0]['id']}")
    fault_in_gold(campaign, correction={"text": "兰洲"})
    assert let_through(campaign) == [(1, 2)]


def test_a_later_blur_or_erasure_changes_nothing(campaign, image):
    campaign.cover(image, box(50, 2, 60, 12))
    answer(campaign, PREFILL)
    campaign.cover(image, STRAY["points"])
    fault_in_gold(campaign, correction={"text": "兰洲"})
    assert let_through(campaign) == [(3, 3)]
    campaign.post("images/erase", {"images": [image]})
    sweep()
    assert (let_through(campaign), Comparison.objects.get().covers) == ([(3, 3)], [])


def test_counting_takes_no_query_of_its_own(campaign, image):
    answer(campaign, TRUE, campaign.member("first"))
    counts = []
    for person in (campaign.ann, campaign.bob):
        task = campaign.take(person)
        named = {"suggestion": task["labels"]["suggestion"]} if counts else {}
        with CaptureQueriesContext(connection) as queries:
            person.post(f"leases/{task['lease']}/submit", {"lines": PREFILL} | named)
        counts.append(sum("labeling_suggestion" not in query["sql"] for query in queries))
        # The submit itself looks up the suggestion that it names.
        assert len(queries) - counts[-1] == len(named)
    assert counts[0] == counts[1]
    assert let_through(campaign)[:2] == [(0, 0), (3, 3)]
