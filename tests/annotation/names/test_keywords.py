"""Accepted keywords as known names, and what completing them must not give away."""

import time

import pytest

from annotation.labeling.models import AcceptedLabel
from annotation.names import keywords
from tests.pictures import as_json, photo


def label_photos(campaign, *texts, first=1, **options):
    """Import a photo for each text, with that as its accepted keyword. Returns their ids."""
    labels = {seed: [{"transcription": text}] for seed, text in enumerate(texts, start=first)}
    campaign.bring({f"{seed}.jpg": photo(seed) for seed in labels} | {"k.json": as_json(labels)}, **options)
    return [image["id"] for image in campaign.images()[-len(texts) :]]


def typist(campaign, image=None):
    """A function that completes text for ann, who holds a task on this photo or a new one."""
    campaign.post("tasks", {"kind": "full", "images": [image] if image else campaign.add(1)})
    task = campaign.take(campaign.ann)

    def complete(text):
        return campaign.ann.get(f"leases/{task['lease']}/names?text={text}")["names"]

    complete.task = task
    return complete


def test_keywords_complete_folded_text_by_prefix_first_and_the_most_used_first(campaign):
    label_photos(campaign, "海王", "海瀾之家", "海瀾之家", "上海", "上海", "上海", "KFC 肯德基")
    complete = typist(campaign)
    assert complete("海") == ["海瀾之家", "海王", "上海"]
    assert complete("海澜") == ["海瀾之家"]
    assert complete("ｋfc肯") == ["KFC 肯德基"]
    assert complete("·") == complete("无") == []
    campaign.submit(campaign.ann, complete.task)
    assert complete("海") == []


def test_a_keyword_stops_counting_once_it_is_gold_erased_blurred_or_no_longer_accepted(campaign):
    texts = "店金", "店删", "店退", "店 AB1234", "店京A12345", "店己"
    gold, erased, returned, numbered, _plate, own = label_photos(campaign, *texts)
    complete = typist(campaign, own)
    assert complete("店") == ["店删", "店退", "店金", "店 AB1234"]
    campaign.post("gold/add", {"kind": "weak", "images": [gold]})
    campaign.post("images/erase", {"images": [erased]})
    campaign.cover(numbered, kind="plate")
    AcceptedLabel.objects.filter(image=returned).delete()
    assert complete("店") == []


@pytest.mark.django_db(transaction=True)
def test_older_keywords_are_indexed_in_the_background_and_vouched_for_at_each_lookup(campaign, monkeypatch):
    monkeypatch.setattr(keywords, "RECENT", 2)
    monkeypatch.setattr(keywords, "_caches", {})
    first, *_others = label_photos(campaign, "店一", "店三", "店二", "店四")
    complete, deadline = typist(campaign), time.monotonic() + 30
    while len(complete("店")) < 4 and time.monotonic() < deadline:
        time.sleep(0.05)
    assert complete("店") == ["店一", "店三", "店二", "店四"]
    campaign.post("images/erase", {"images": [first]})
    assert complete("店") == ["店三", "店二", "店四"]
