import pytest

from annotation.costs.models import Piece
from annotation.labeling.models import Annotation
from annotation.labeling.services import confirming
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import first_line_corrected, first_line_wrong, refused
from tests.pictures import box, line


def feedback(campaign, person=None):
    return (person or campaign.ann).get(f"{campaign.path}/feedback")["results"]


def dispute(campaign):
    campaign.ann.post(f"faults/{feedback(campaign)[0]['id']}/dispute", {"reason": "招牌上就是这样写的"})
    return campaign.get("disputes?state=open")["results"][0]["dispute"]["id"]


def decide(campaign, overturn, **more):
    campaign.admin.post(f"disputes/{dispute(campaign)}/decision", {"overturn": overturn} | more)
    assert_consistent()


def labelled(campaign, count):
    images = campaign.add(count, tasks="full")
    campaign.label(campaign.ann, count)
    return images


def test_an_annotator_sees_a_fault_once_its_check_has_ended_but_not_who_found_it(campaign):
    campaign.set(pass_percent=50)
    labelled(campaign, 2)
    campaign.verdict(campaign.item(), first_line_wrong(None))
    assert feedback(campaign) == []
    campaign.review()
    assert [(one["fault"]["remark"], one["reviewer"]) for one in feedback(campaign)] == [("错字", None)]
    assert feedback(campaign, campaign.bob) == []


def test_an_upheld_fault_stands_and_is_disputed_and_decided_once(campaign):
    labelled(campaign, 1)
    campaign.review(first_line_wrong)
    path = f"disputes/{dispute(campaign)}/decision"
    assert campaign.notices() == ["disputes"]
    campaign.admin.post(path, {"overturn": False, "answer": "看第二个字"})
    assert (feedback(campaign)[0]["dispute"]["answer"], campaign.notices()) == ("看第二个字", [])
    assert campaign.chunks()[0]["state"] == "rework"
    with refused(409, code="decided"):
        campaign.admin.post(path, {"overturn": True})
    with refused(409, code="disputed"):
        dispute(campaign)


@pytest.mark.parametrize("faults", [first_line_wrong, first_line_corrected])
def test_an_overturned_fault_in_a_passed_chunk_leaves_the_label_as_its_author_made_it(campaign, faults):
    campaign.set(pass_percent=0)
    (image,) = labelled(campaign, 1)
    campaign.review(faults)
    decide(campaign, True)
    assert campaign.accepted(image)[0]["lines"][0]["text"] != "改正"
    assert campaign.take(campaign.ann) is None
    assert campaign.ann.get(f"{campaign.path}/record")["wrong"] == 0
    assert campaign.get("audit?topic=verdicts")["results"][0]["action"] == "fault_overturned"


@pytest.mark.parametrize("rework_by", ["author", "anyone"])
def test_overturning_what_failed_a_chunk_lets_its_check_go_on(campaign, rework_by):
    campaign.set(rework_by=rework_by)
    images = labelled(campaign, 3)
    campaign.review(first_line_wrong)
    held = campaign.take(campaign.ann)
    decide(campaign, True)
    assert [one["dispute"]["state"] for one in feedback(campaign)] == ["overturned"]
    with refused(409, code="lease_lost"):
        campaign.submit(campaign.ann, held, 2)
    check = campaign.review()
    assert (check["state"], check["round"], check["units"], len(check["seen"])) == ("passed", 1, 3, 2)
    assert all(map(campaign.accepted, images))
    assert_consistent()


def test_rework_that_is_already_submitted_is_kept_and_checked_apart(campaign):
    images = labelled(campaign, 3)
    campaign.review(first_line_wrong)
    campaign.label(campaign.ann, 1, lines=2)
    decide(campaign, True)
    assert [(one["state"], one["size"]) for one in campaign.chunks()] == [("in_review", 2), ("in_review", 1)]
    campaign.review(), campaign.review()
    assert [len(campaign.accepted(image)[0]["lines"]) for image in images] == [2, 1, 1]
    assert_consistent()


def test_after_all_the_rework_only_the_record_changes(campaign):
    labelled(campaign, 1)
    campaign.review(first_line_wrong)
    campaign.label(campaign.ann, 1)
    decide(campaign, True)
    assert [(one["state"], one["wrong"]) for one in campaign.chunks()[0]["rounds"]] == [
        ("overturned", 0),
        ("open", 0),
    ]


def test_an_admin_does_not_decide_on_their_own_work(campaign):
    campaign.ann = campaign.admin
    labelled(campaign, 1)
    campaign.review(first_line_wrong)
    with refused(409, code="own_dispute"):
        decide(campaign, True)


def test_a_correction_is_undone_also_after_boxes_were_confirmed_for_it(campaign):
    campaign.set(pass_percent=0)
    (image,) = campaign.add(1, tasks="weak")
    campaign.label(campaign.ann, 1, "weak")
    campaign.review(first_line_corrected)
    box = {"text": "改正", "points": line()["points"], "right": True}
    confirming.store_on_weak_labels([Annotation(image_id=image, labels=[box])])
    decide(campaign, True)
    assert campaign.accepted(image) == [{"keywords": [{"text": "招牌", "mask": None}]}]


def redo_as_opened(campaign, person, kind="full"):
    task = campaign.take(person, kind)
    person.post(f"leases/{task['lease']}/submit", task["labels"])


def items_paid(person):
    return sum(Piece.objects.filter(user=person.user).values_list("items", flat=True))


@pytest.mark.parametrize("rework_accepted", [False, True])
@pytest.mark.parametrize(
    ("kind", "fault"),
    [
        ("full", {"kind": "text", "line": 0, "correction": {"text": "改正"}}),
        ("full", {"kind": "box", "line": 0, "correction": {"points": box(60, 40, 90, 60)[::-1]}}),
        ("full", {"kind": "illegible", "line": 0, "correction": {"text": "", "illegible": True}}),
        ("full", {"kind": "extra", "line": 0, "correction": {}}),
        ("full", {"kind": "missed", "points": box(60, 40, 90, 60), "correction": {"text": "多余"}}),
        ("weak", {"kind": "text", "line": 0, "correction": {"text": "改正"}}),
        ("weak", {"kind": "box", "line": 0, "correction": {"points": box()}}),
        ("weak", {"kind": "extra", "line": 0, "correction": {}}),
        ("weak", {"kind": "missed", "correction": {"text": "多余"}}),
    ],
)
def test_an_overturned_correction_leaves_the_rework_that_took_it_over(campaign, kind, fault, rework_accepted):
    (image,) = campaign.add(1, tasks=kind)
    campaign.label(campaign.ann, 1, kind)
    (first,) = campaign.review(lambda item: [fault])["seen"]
    redo_as_opened(campaign, campaign.ann, kind)
    steps = [campaign.review, lambda: decide(campaign, True)]
    for step in steps if rework_accepted else steps[::-1]:
        step()
    assert campaign.accepted(image) == [first["labels"]]
    assert items_paid(campaign.ann) == 1


def test_what_the_rework_changed_itself_stays_when_a_correction_is_overturned(campaign):
    (image,) = labelled(campaign, 1)
    campaign.review(first_line_corrected)
    moved = box(11, 11, 52, 31)
    campaign.ann.post(
        f"leases/{campaign.take(campaign.ann)['lease']}/submit", {"lines": [line("改正", moved)]}
    )
    decide(campaign, True), campaign.review()
    assert campaign.accepted(image) == [{"lines": [line("招牌", moved)]}]


@pytest.mark.parametrize(("bar", "images", "redone"), [(0, 1, 1), (98, 1, 1), (98, 3, 3), (98, 3, 1)])
@pytest.mark.parametrize("overturn", [True, False])
def test_a_dispute_won_after_somebody_else_redid_the_work_pays_both(campaign, bar, images, redone, overturn):
    campaign.set(rework_by="anyone", pass_percent=bar)
    labelled(campaign, images)
    campaign.review(first_line_wrong)
    campaign.label(campaign.bob, redone)
    decide(campaign, overturn)
    while task := campaign.take(campaign.bob):
        campaign.submit(campaign.bob, task)
    while item := campaign.item():
        campaign.verdict(item)
    assert [items_paid(campaign.ann), items_paid(campaign.bob)] == (
        [images, redone] if overturn else [0, images]
    )
    assert sum(Piece.objects.values_list("images", flat=True)) == images
    assert_consistent()
