"""Drafts from several browsers, and drafts that come late."""

from tests.campaign import refused
from tests.pictures import line


def save(campaign, task, text, **origin):
    campaign.ann.put(f"leases/{task['lease']}/draft", {"lines": [line(text)]} | origin)


def late_texts(campaign):
    return [one["labels"]["lines"][0]["text"] for one in campaign.get("late-work")["results"]]


def test_an_old_draft_does_not_overwrite_a_newer_one_from_another_device(campaign):
    campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    assert task["draft"] is None
    save(campaign, task, "电脑", writer="desk", base_revision=0)
    save(campaign, task, "电脑二", writer="desk", base_revision=0)
    assert campaign.take(campaign.ann)["draft"] == {"revision": 2, "writer": "desk"}
    save(campaign, task, "手机", writer="phone", base_revision=2)
    with refused(409, code="draft_changed"):
        save(campaign, task, "电脑三", writer="desk", base_revision=0)
    assert campaign.take(campaign.ann)["labels"]["lines"][0]["text"] == "手机"

    campaign.submit(campaign.ann, task, writer="desk", base_revision=0)
    assert late_texts(campaign) == ["手机"]


def test_a_script_that_names_no_revision_overwrites_and_leaves_no_late_work(campaign):
    campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    save(campaign, task, "一", writer="desk", base_revision=0), save(campaign, task, "二")
    assert campaign.take(campaign.ann)["labels"]["lines"][0]["text"] == "二"
    campaign.submit(campaign.ann, task)
    assert late_texts(campaign) == []


def test_edits_that_arrive_after_the_task_has_passed_on_are_late_work(campaign, clock):
    campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    clock.advance(hours=1)
    assert campaign.take(campaign.bob)
    save(campaign, task, "离线")
    assert late_texts(campaign) == ["离线"]


def test_late_work_from_two_devices_is_kept_from_both(campaign, clock):
    campaign.add(1, tasks="full")
    task = campaign.take(campaign.ann)
    save(campaign, task, "手机", writer="phone", base_revision=0)
    clock.advance(hours=1)
    assert campaign.take(campaign.bob)
    save(campaign, task, "电脑", writer="desk", base_revision=0)
    save(campaign, task, "手机二", writer="phone", base_revision=0)
    with refused(409, code="lease_lost"):
        campaign.submit(campaign.ann, task, writer="desk", base_revision=0)
    assert sorted(late_texts(campaign)) == ["手机二", "招牌"]
