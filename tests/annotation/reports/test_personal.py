from tests.campaign import first_line_wrong, refused


def test_a_person_sees_their_own_work_accuracy_hours_and_earnings(campaign, clock):
    campaign.post("rates", {"amount": "36"})
    campaign.add(3, tasks="full")
    for person, seconds in ((campaign.ann, 50), (campaign.ann, 30), (campaign.bob, 7)):
        task = campaign.take(person)
        clock.advance(seconds=seconds)
        campaign.submit(person, task, lines=4, activity=[seconds, 0])
    assert campaign.ann.get(f"{campaign.path}/record")["units"] == 0
    campaign.review(first_line_wrong), campaign.review(first_line_wrong)

    assert campaign.ann.get(f"{campaign.path}/record") == {
        "work": [{"kind": "full", "accepted": 0, "in_review": 0, "returned": 2}],
        "units": 4,
        "wrong": 1,
        "adjustments": [],
        "seconds": 80,
        "earnings": "0.80",
        "currency": "CNY",
    }


def test_late_work_is_listed_for_its_author_and_the_admin_and_its_time_counts(campaign, clock):
    campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    clock.advance(minutes=11)
    campaign.take(campaign.bob)
    with refused(409, code="lease_lost"):
        campaign.submit(campaign.ann, task, lines=2, activity=[20, 0])

    lists = [
        one.get(f"{campaign.path}/late-work")["results"]
        for one in (campaign.ann, campaign.admin, campaign.bob, campaign.rae)
    ]
    assert [len(listed) for listed in lists] == [1, 1, 0, 0]
    assert (lists[1][0]["username"], len(lists[1][0]["labels"]["lines"])) == ("ann", 2)
    assert campaign.ann.get(f"{campaign.path}/record")["seconds"] == 20


def test_a_wrong_gold_answer_is_not_counted_as_accepted(campaign):
    campaign.post("gold/add", {"kind": "full", "images": campaign.add(1, full=True)})
    campaign.add(1, tasks="full"), campaign.label(campaign.ann, 1, lines=0)
    assert campaign.get("quality")["people"][0]["gold"] == {"units": 1, "wrong": 1}
    assert campaign.ann.get(f"{campaign.path}/record")["work"] == []
