from tests.campaign import image_of, refused


def listed(campaign, asking=""):
    return [
        (one["image"], one["state"], one["username"]) for one in campaign.get(f"tasks?{asking}")["results"]
    ]


def test_tasks_are_listed_with_their_state_and_person(campaign):
    images = campaign.add(4)
    campaign.post("tasks", {"kind": "full", "images": images})
    campaign.submit(campaign.ann, done := campaign.take(campaign.ann))
    held = campaign.take(campaign.bob)
    waiting, withdrawn = sorted(set(images) - {image_of(done), image_of(held)})
    campaign.post("tasks/withdraw", {"images": [withdrawn]})

    assert set(listed(campaign)) == {
        (image_of(done), "submitted", campaign.ann.user.username),
        (image_of(held), "leased", campaign.bob.user.username),
        (waiting, "open", None),
    }
    assert listed(campaign, "state=cancelled&kind=full") == [(withdrawn, "cancelled", None)]
    assert listed(campaign, "kind=weak") == []
    after = campaign.get("tasks?limit=2")["next"]
    assert listed(campaign, f"before={after}") == listed(campaign)[2:]
    with refused(400):
        campaign.get("tasks?state=lost")
