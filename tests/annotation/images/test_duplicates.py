import random

import pytest

from annotation.images import services as images
from annotation.images.files import StoredCopy, StoredPhoto
from annotation.images.models import DuplicateGroup, Image
from annotation.projects.models import Project

BASE = 0x0123456789ABCDEF


def add(*fingerprints):
    files = [StoredCopy(f"{random.getrandbits(256):064x}", "path") for _ in fingerprints]
    photos = [
        StoredPhoto("a.jpg", "", "a.jpg", kept, kept, 9, 9, 1, fingerprint)
        for kept, fingerprint in zip(files, fingerprints, strict=True)
    ]
    return [entry.image.pk for entry in images.add(project=Project.objects.get(), photos=photos)]


def groups(ids):
    return [Image.objects.get(pk=pk).group_id for pk in ids]


def test_fingerprints_share_a_group_up_to_six_bits_apart_wherever_those_lie(campaign):
    rng = random.Random(0)
    spreads = [[0, 1, 16, 17, 32, 48], [0, 1, 16, 17, 32, 33], [0, 16, 32, 33, 48, 49]]
    for bits in [*spreads, *(rng.sample(range(64), count) for count in (5, 6, 7) for _ in range(15))]:
        first = rng.getrandbits(64)
        one, other = groups(add(first) + add(first ^ sum(1 << bit for bit in bits)))
        assert (one == other) == (len(bits) <= 6), bits


@pytest.mark.parametrize("together", [True, False])
def test_a_photo_between_two_others_joins_their_groups(campaign, together):
    fingerprints = (BASE ^ 0x3F, BASE ^ 0x3F << 20, BASE)
    ids = add(*fingerprints) if together else [pk for one in fingerprints for pk in add(one)]
    assert (len(set(groups(ids))), DuplicateGroup.objects.count()) == (1, 1)


def test_joining_keeps_a_split_that_is_given(campaign):
    ids = add(BASE ^ 0x1, BASE ^ 0x3F << 20, BASE ^ 0x3F << 40)
    for group, split in zip(groups(ids[1:]), ("test", "train"), strict=True):
        DuplicateGroup.objects.filter(pk=group).update(split=split)
    splits = [Image.objects.get(pk=pk).group.split for pk in ids + add(BASE)]
    assert splits[1:3] == ["test", "train"]
    assert splits[0] == splits[3] != ""
