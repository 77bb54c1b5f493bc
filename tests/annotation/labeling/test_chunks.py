import pytest

from annotation.workflows.tasks import sweep
from tests.campaign import first_line_wrong, refused


def states(campaign):
    return [(chunk["annotator"], chunk["state"], chunk["size"]) for chunk in campaign.chunks()]


@pytest.mark.parametrize(("kind", "size"), [("full", 2), ("weak", 3)])
def test_a_chunk_closes_when_full(campaign, kind, size):
    campaign.set(full_chunk_size=2, weak_chunk_size=3)
    campaign.add(5, tasks=kind)
    campaign.label(campaign.ann, size + 1, kind)
    assert states(campaign) == [("ann", "in_review", size), ("ann", "filling", 1)]


def test_a_chunk_has_one_annotator_and_one_kind(campaign):
    campaign.add(3, tasks="full"), campaign.add(2, tasks="weak")
    campaign.label(campaign.ann, 1), campaign.label(campaign.bob, 1), campaign.label(campaign.ann, 1, "weak")
    assert [(chunk["annotator"], chunk["kind"]) for chunk in campaign.chunks()] == [
        ("ann", "full"),
        ("bob", "full"),
        ("ann", "weak"),
    ]


def test_everybodys_chunks_close_when_no_tasks_are_left(campaign):
    campaign.add(3, tasks="full")
    campaign.label(campaign.ann, 1), campaign.label(campaign.bob, 2)
    assert states(campaign) == [("ann", "in_review", 1), ("bob", "in_review", 2)]


def test_a_chunk_waits_for_the_task_that_its_annotator_holds(campaign):
    campaign.add(3, tasks="full")
    campaign.label(campaign.ann, 1), campaign.take(campaign.ann), campaign.label(campaign.bob, 1)
    assert states(campaign) == [("ann", "filling", 1), ("bob", "in_review", 1)]


def test_withdrawing_the_last_tasks_closes_the_chunk(campaign):
    images = campaign.add(3, tasks="full")
    campaign.label(campaign.ann, 1)
    assert campaign.post("tasks/withdraw", {"images": images}) == {"count": 2}
    assert states(campaign) == [("ann", "in_review", 1)]


def test_a_chunk_closes_after_three_days_without_work(campaign, clock):
    campaign.add(2, tasks="full")
    campaign.label(campaign.ann, 1)
    for hours, state in ((71, "filling"), (2, "in_review")):
        clock.advance(hours=hours)
        sweep()
        assert states(campaign) == [("ann", state, 1)]


def test_no_sample_exists_until_a_reviewer_closes_the_chunk(campaign):
    campaign.add(2, tasks="full")
    campaign.label(campaign.ann, 1)
    (chunk,) = campaign.chunks()
    assert (chunk["rounds"], campaign.rae.post(f"{campaign.path}/review")["item"]) == ([], None)
    campaign.rae.post(f"chunks/{chunk['id']}/close")
    with refused(409, code="chunk_closed"):
        campaign.rae.post(f"chunks/{chunk['id']}/close")
    assert campaign.review()["state"] == "passed"


@pytest.fixture
def failed(campaign, clock):
    """Ann's chunk of two has come back, and another task waits."""
    campaign.set(full_chunk_size=2)
    campaign.add(3, tasks="full")
    campaign.label(campaign.ann, 2)
    campaign.review(first_line_wrong)


def test_rework_goes_to_its_author_first_and_to_nobody_else(campaign, failed):
    assert campaign.take(campaign.ann)["round"] == 2
    assert [task["round"] for task in campaign.claim(campaign.bob, count=2)["assignments"]] == [1]


def test_skipped_rework_goes_to_anyone_and_the_rest_to_review(campaign, failed):
    campaign.label(campaign.ann, 1)
    campaign.ann.post(f"leases/{campaign.take(campaign.ann)['lease']}/skip", {})
    assert states(campaign) == [("ann", "in_review", 1)]
    assert campaign.take(campaign.bob)["round"] == 2


def test_rework_left_for_three_days_goes_to_anyone(campaign, failed, clock):
    clock.advance(days=3, minutes=1)
    sweep()
    campaign.label(campaign.bob, 2)
    assert states(campaign) == [("ann", "dissolved", 0), ("bob", "in_review", 2)]


def test_withdrawing_tasks_keeps_an_imported_label_that_is_in_rework(campaign):
    images = campaign.add(1, full=True, standing="review") + campaign.add(1, tasks="full")
    campaign.review(lambda item: [{"kind": "missed"}])
    assert campaign.post("tasks/withdraw", {"images": images}) == {"count": 1}
    assert campaign.take(campaign.ann)["began_from"] == "rework"
