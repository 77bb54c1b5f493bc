"""Importing over labels that were themselves imported."""

from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import first_line_wrong, image_of, refused
from tests.pictures import as_json, lsvt_line

SAME, MENDED = [lsvt_line()], [lsvt_line("改")]


def again(campaign, *labels, **options):
    """Labels for the campaign's first photos, in order."""
    report = campaign.bring({"x.json": as_json(dict(enumerate(labels, start=1000)))}, **options)
    assert_consistent()
    return report


def standings(campaign):
    return [image["full"] for image in campaign.images()]


def test_labels_that_await_review_are_corrected_and_sampled_afresh(campaign):
    campaign.add(2, full=True, standing="review")
    opened = campaign.rae.post(f"{campaign.path}/review")["item"]
    report = again(campaign, MENDED, SAME, standing="review")
    assert (report["full_labels"], report["unchanged_labels"], report["problems"]) == (1, 1, [])
    with refused(409, "import has replaced", "lease_lost"):
        campaign.rae.post(f"review-items/{opened['id']}/verdict", {"faults": []})
    assert len(campaign.review()["seen"]) == 2
    assert campaign.exported() == {"1000": MENDED, "1001": SAME}


def test_a_check_that_has_a_verdict_is_left_to_finish(campaign):
    campaign.add(2, full=True, standing="review")
    item = campaign.rae.post(f"{campaign.path}/review")["item"]
    campaign.rae.post(f"review-items/{item['id']}/verdict", {"faults": []})
    (problem,) = again(campaign, MENDED, standing="review")["problems"]
    assert "reviewers are checking" in problem


def test_a_mended_file_replaces_a_failed_chunk_except_where_a_fault_remains(campaign):
    campaign.set(pass_percent=50)
    ids = campaign.add(3, full=True, standing="review")
    campaign.review(lambda item: first_line_wrong(item) if image_of(item) != ids[1] else [])
    (problem,) = again(campaign, MENDED, SAME, SAME, standing="review")["problems"]
    assert problem.startswith("1002.jpg: a reviewer has already found a fault")
    assert standings(campaign) == ["in_review", "in_review", "rework"]


def test_the_same_labels_move_to_review_and_back(campaign):
    campaign.add(1, full=True)
    again(campaign, SAME, standing="review")
    assert standings(campaign) == ["in_review"]
    again(campaign, SAME)
    assert standings(campaign) == ["accepted"]
    assert campaign.post("review") == {"item": None, "held_by_others": 0}


def test_a_label_that_passed_review_is_not_sent_there_again(campaign):
    campaign.add(1, full=True, standing="review"), campaign.review()
    assert again(campaign, SAME, standing="review")["unchanged_labels"] == 1
