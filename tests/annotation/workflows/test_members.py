"""What somebody who leaves a project held goes to the others at once."""

from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import first_line_wrong, image_of


def remove(campaign, person):
    campaign.admin.delete(f"{campaign.path}/members/{person.user.pk}")
    assert_consistent()


def test_their_leases_are_freed_and_their_chunk_closes(campaign):
    images = campaign.add(2, tasks="full")
    campaign.label(campaign.ann, 1), campaign.take(campaign.ann)
    remove(campaign, campaign.ann)
    assert [chunk["state"] for chunk in campaign.chunks()] == ["in_review"]
    assert image_of(campaign.take(campaign.bob)) == images[1]


def test_their_rework_goes_to_anyone(campaign):
    campaign.add(2, tasks="full"), campaign.label(campaign.ann, 2), campaign.review(first_line_wrong)
    campaign.take(campaign.ann)
    remove(campaign, campaign.ann)
    assert len(campaign.claim(campaign.bob, count=2)["assignments"]) == 2


def test_a_chunk_that_fails_after_they_left_goes_to_anyone(campaign):
    campaign.add(1, tasks="full"), campaign.label(campaign.ann, 1)
    remove(campaign, campaign.ann)
    campaign.review(first_line_wrong)
    assert campaign.take(campaign.bob)["round"] == 2


def test_the_image_of_a_demoted_reviewer_goes_to_another(campaign):
    campaign.add(1, full=True, standing="review")
    item = campaign.rae.post(f"{campaign.path}/review")["item"]
    campaign.admin.put(f"{campaign.path}/members/{campaign.rae.user.pk}", {"role": "annotator"})
    assert campaign.post("review")["item"]["id"] == item["id"]
