from collections import Counter

import pytest
from django.db import IntegrityError, transaction

from annotation.images.models import DuplicateGroup, Image
from tests.campaign import Campaign, refused
from tests.pictures import as_json, encoded, lsvt_line, photo, picture


def splits(campaign):
    return [image["split"] for image in campaign.images()]


def test_the_same_bytes_under_two_names_are_one_image_in_one_split(campaign):
    campaign.bring({"a.jpg": photo(), "b.jpg": photo()}, split="train")
    report = campaign.bring({"c.jpg": photo()}, split="val")
    assert (report["photos_known"], splits(campaign)) == (1, ["train"])
    assert "c.jpg: it, or a near-duplicate, is already in train" in report["problems"][0]


def test_two_photos_with_one_name_are_two_images(campaign):
    assert campaign.bring({"a/1.jpg": photo(1), "b/1.jpg": photo(2)})["photos_added"] == 2


@pytest.mark.parametrize("options", [{"orientation": 6}, {"comment": "at home"}, {"kind": "WEBP"}])
def test_the_served_copy_names_the_same_image(campaign, options):
    campaign.bring({"a.jpg": photo(**options)})
    served = campaign.admin.download(campaign.image(campaign.images()[0]["id"])["photo"]["url"])
    assert served != photo(**options)
    assert campaign.bring({"saved.jpg": served})["photos_known"] == 1


def test_projects_do_not_share_images(campaign):
    campaign.bring({"a.jpg": photo()})
    assert Campaign("Other", campaign.admin).bring({"a.jpg": photo()})["photos_added"] == 1


def test_near_duplicates_share_a_split(campaign):
    campaign.bring({"a.jpg": photo()}, split="test")
    campaign.bring(
        {"b.jpg": encoded(picture().resize((192, 128)), quality=60), "c.jpg": photo(1)}, tasks="weak"
    )
    assert splits(campaign) == ["test", "test", "train"]


@pytest.mark.parametrize("how", [{"tasks": "full"}, {"full": True}, {"full": True, "weak": True}])
def test_full_images_are_dealt_four_to_one_to_one(campaign, how):
    campaign.add(7, **how), campaign.add(5, **how)
    assert Counter(splits(campaign)) == {"train": 8, "val": 2, "test": 2}


def test_the_proportion_is_a_setting(campaign):
    campaign.set(train_parts=1, val_parts=1, test_parts=0)
    campaign.add(4, tasks="full")
    assert Counter(splits(campaign)) == {"train": 2, "val": 2}


def test_weak_images_are_train_also_after_promotion(campaign):
    campaign.add(6, weak=True), campaign.add(2)
    assert campaign.post("tasks", {"kind": "full", "count": 99, "promote": True}) == {"count": 6}
    assert splits(campaign) == ["train"] * 6 + [None] * 2


def test_val_and_test_images_get_no_weak_task(campaign):
    held_out = campaign.add(1, split="val") + campaign.add(1, split="test")
    campaign.add(1)
    assert campaign.post("tasks", {"kind": "weak", "images": held_out}) == {"count": 0}
    assert campaign.post("tasks", {"kind": "weak", "count": 1}) == {"count": 1}
    with refused(400, "always in the train split"):
        campaign.add(1, tasks="weak", split="val")


def test_a_split_is_given_once(campaign):
    campaign.bring({"a.jpg": photo()}, split="test")
    campaign.bring({"labels.json": as_json({"a": [lsvt_line()]})}, split="train")
    assert (splits(campaign), campaign.images()[0]["full"]) == (["test"], "accepted")


def test_the_database_keeps_a_trained_on_image_out_of_val(campaign):
    campaign.add(1, split="train")
    DuplicateGroup.objects.update(trained_on=True)
    with pytest.raises(IntegrityError), transaction.atomic():
        DuplicateGroup.objects.update(split="val")


def test_declaring_photos_anonymous_is_recorded(campaign):
    campaign.add(1, no_blur=False), campaign.add(1, no_blur=True)
    assert [image.privacy for image in Image.objects.order_by("pk")] == ["waiting", "declared"]
