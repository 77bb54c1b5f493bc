import pytest

from tests.campaign import first_line_wrong, image_of, refused
from tests.pictures import box, line


def closed_chunk(campaign, images, lines=1, kind="full"):
    ids = campaign.add(images, tasks=kind)
    campaign.label(campaign.ann, images, kind, lines)
    return ids


def standings(campaign, kind="full"):
    return [image[kind] for image in campaign.images()]


@pytest.mark.parametrize("kind", ["full", "weak"])
def test_a_right_sample_accepts_the_whole_chunk(campaign, kind):
    campaign.set(sample_floor=0)
    closed_chunk(campaign, 10, kind=kind)
    assert standings(campaign, kind) == ["in_review"] * 10
    assert len(campaign.review()["seen"]) == 3
    assert standings(campaign, kind) == ["accepted"] * 10
    assert campaign.exported("manifest.json")["counts"]["unchecked"] == 0


@pytest.mark.parametrize(
    ("lines", "faults", "counted"),
    [
        (0, [], (1, 0)),
        (0, [{"kind": "missed", "points": box()}], (1, 1)),
        (3, [{"kind": "missed"}, {"kind": "missed"}], (5, 2)),
        (3, [{"kind": "text", "line": 2}, {"kind": "box", "line": 2}], (3, 1)),
    ],
)
def test_units_are_lines_and_missed_lines_and_at_least_one(campaign, lines, faults, counted):
    closed_chunk(campaign, 1, lines)
    check = campaign.review(lambda item: faults)
    assert (check["units"], check["wrong"]) == counted


def test_at_98_percent_the_chunk_passes_and_only_the_faulty_image_goes_back(campaign):
    faulty, _right = closed_chunk(campaign, 2, lines=25)
    check = campaign.review(lambda item: first_line_wrong(item) if image_of(item) == faulty else [])
    assert (check["state"], standings(campaign)) == ("passed", ["rework", "accepted"])
    campaign.label(campaign.ann, 1)
    campaign.review()
    assert [(one["round"], one["accepted"]) for one in campaign.image(faulty)["annotations"]] == [
        (2, True),
        (1, False),
    ]


def test_a_failed_chunk_comes_back_whole_with_its_labels_and_remarks(campaign):
    faulty, _right = closed_chunk(campaign, 2, lines=24)
    check = campaign.review(lambda item: first_line_wrong(item) if image_of(item) == faulty else [])
    assert (check["state"], standings(campaign)) == ("failed", ["rework", "rework"])
    returned = campaign.claim(campaign.ann, count=2)["assignments"]
    assert [task["labels"]["lines"] for task in returned] == [[line()] * 24] * 2
    assert [[fault["remark"] for fault in task["faults"]] for task in returned] == [["错字"], []]


def test_each_failure_doubles_the_sample_and_the_second_tells_the_admin(campaign):
    campaign.set(sample_floor=0)
    closed_chunk(campaign, 10)
    rounds = []
    for _ in range(3):
        rounds.append((campaign.review(first_line_wrong)["sample_percent"], len(campaign.get("notices"))))
        campaign.label(campaign.ann, 10)
    assert rounds == [(30, 0), (60, 1), (100, 2)]
    assert campaign.get("notices")[-1]["details"].items() >= {"name": "ann", "times": 2}.items()
    campaign.review()
    assert campaign.get("notices") == []


def test_an_open_checks_faults_are_hidden_from_the_chunks_author(campaign):
    campaign.set(pass_percent=50)
    campaign.add(2, tasks="full"), campaign.label(campaign.rae, 2)
    item = campaign.post("review")["item"]
    campaign.admin.post(f"review-items/{item['id']}/verdict", {"faults": first_line_wrong(item)})
    seen = [person.get(f"{campaign.path}/chunks")["results"][0] for person in (campaign.admin, campaign.rae)]
    assert [chunk["rounds"][0]["wrong"] for chunk in seen] == [1, 0]


def test_a_known_fault_is_looked_at_again_even_outside_the_new_sample(campaign):
    campaign.set(sample_percent=100, sample_floor=0, pass_percent=10)
    closed_chunk(campaign, 5)
    campaign.review(first_line_wrong)
    campaign.set(sample_percent=10)
    campaign.label(campaign.ann, 5)
    check = campaign.review()
    assert (len(check["seen"]), check["units"]) == (5, 1)


def test_a_check_keeps_the_bar_that_it_was_drawn_under(campaign):
    closed_chunk(campaign, 1, lines=2)
    campaign.set(pass_percent=10)
    assert campaign.review(first_line_wrong)["state"] == "failed"


def test_nobody_reviews_their_own_work(campaign):
    campaign.add(1, tasks="full")
    campaign.label(campaign.admin, 1)
    assert campaign.post("review") == {"item": None, "held_by_others": 0}
    item = campaign.rae.post(f"{campaign.path}/review")["item"]
    with refused(409):
        campaign.admin.post(f"review-items/{item['id']}/verdict", {"faults": []})


def test_an_image_has_one_reviewer_until_their_lease_lapses(campaign, clock):
    closed_chunk(campaign, 1)
    item = campaign.rae.post(f"{campaign.path}/review")["item"]
    clock.advance(minutes=8)
    campaign.rae.post(f"review-items/{item['id']}/activity", {})
    clock.advance(minutes=8)
    assert campaign.post("review") == {"item": None, "held_by_others": 1}
    clock.advance(minutes=3)
    assert campaign.post("review")["item"]["id"] == item["id"]
    with refused(409, code="lease_lost"):
        campaign.rae.post(f"review-items/{item['id']}/verdict", {"faults": []})


def test_a_repeated_verdict_changes_nothing_and_another_is_refused(campaign):
    campaign.set(pass_percent=0)
    closed_chunk(campaign, 2)
    item, faults = campaign.item(), [{"kind": "missed", "points": box(), "correction": {"text": "漏"}}]
    assert campaign.verdict(item, faults) == campaign.verdict(item, faults)
    with refused(409, code="verdict_given"):
        campaign.verdict(item)


def test_a_reviewer_who_leaves_gives_the_label_back_and_may_decide_it_until_another_has_it(campaign):
    closed_chunk(campaign, 2)
    rex = campaign.member("rex", "reviewer")
    first = campaign.item()
    campaign.rae.delete(f"{campaign.path}/review")
    assert campaign.item(rex)["id"] == first["id"]
    with refused(409, code="lease_lost"):
        campaign.verdict(first)
    rex.delete(f"{campaign.path}/review")
    assert campaign.verdict(first, by=rex)["units"] == 1


def test_a_second_review_shows_the_faults_of_the_first(campaign):
    closed_chunk(campaign, 1)
    (seen,) = campaign.review(first_line_wrong)["seen"]
    assert (seen["earlier_labels"], seen["earlier_faults"]) == (None, [])
    campaign.label(campaign.ann, 1, lines=2)
    again = campaign.item()
    assert again["earlier_labels"] == seen["labels"] != again["labels"]
    assert [fault["remark"] for fault in again["earlier_faults"]] == ["错字"]


@pytest.mark.parametrize(
    "fault", [{"kind": "text"}, {"kind": "text", "line": 1}, {"kind": "missed", "line": 0}]
)
def test_a_fault_must_point_at_a_line(campaign, fault):
    closed_chunk(campaign, 1)
    with refused(400, "index of its line"):
        campaign.review(lambda item: [fault])


def test_imported_labels_sent_to_review_wait_for_it_and_fail_to_anyone(campaign):
    campaign.set(full_chunk_size=2)
    campaign.add(3, full=True, standing="review")
    assert [(chunk["annotator"], chunk["size"]) for chunk in campaign.chunks()] == [(None, 2), (None, 1)]
    campaign.review(), campaign.review(first_line_wrong)
    assert standings(campaign) == ["accepted", "accepted", "rework"]
    assert campaign.take(campaign.bob)["labels"]["lines"] == [line()]
