from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mlcore.selection import ranking
from mlcore.selection.image_score import DESCRIPTOR_BYTES


def ranked(count=4, *, labelled="", labelled_looks=(), looks=None, **given):
    """The order, and the reason for the first. What isn't given is the same for all."""

    def as_looks(values):
        return np.repeat(np.array(values, np.uint8)[:, None], DESCRIPTOR_BYTES, axis=1)

    same = {"doubt": 1.0, "seconds": 100.0, "characters": ""}
    fields = {name: [value] * count for name, value in same.items()} | given
    candidates = ranking.Candidates(
        np.array(fields["doubt"]),
        np.array(given["legible"]) if "legible" in given else None,
        fields["characters"],
        as_looks(looks or [0] * count),
        np.array(fields["seconds"]),
    )
    order, reasons = ranking.rank(
        candidates, ranking.LabelledSet(Counter(labelled), as_looks(labelled_looks)), np.random.default_rng(0)
    )
    return order.tolist(), ranking.REASONS[reasons[order[0]]]


def test_each_term_alone_decides_and_is_named():
    assert ranked(doubt=[1, 3, 2, 0]) == ([1, 2, 0, 3], "uncertain")
    assert ranked(legible=[1, 3, 2, 0]) == ([1, 2, 0, 3], "legible")
    assert ranked(seconds=[40, 30, 10, 20]) == ([2, 3, 1, 0], "quick")
    assert ranked(characters=["一", "二", "𪚥", ""], labelled="一" * 50 + "二") == ([2, 1, 0, 3], "rare")
    order, reason = ranked(looks=[0, 1, 200, 2], labelled_looks=[0, 1, 2, 200, 0, 1, 2, 0, 1, 2, 0, 1])
    assert (order[0], reason) == (2, "unusual")


def test_legible_photos_go_first_while_labels_are_few_and_doubtful_ones_later():
    photos = {"doubt": [1, 4], "legible": [4, 1]}
    assert ranked(2, labelled_looks=[0] * 10, **photos) == ([0, 1], "legible")
    assert ranked(2, labelled_looks=[0] * 1000, **photos) == ([1, 0], "uncertain")


def test_a_photo_is_not_praised_for_lines_that_take_as_long_as_they_are_many():
    assert ranked(legible=[9, 2, 4, 4], seconds=[900, 100, 400, 50]) == ([3, 1, 2, 0], "quick")
    assert ranked(legible=[1, 9, 4, 4], seconds=[99, 100, 400, 500]) == ([1, 0, 2, 3], "legible")


def test_many_photos_of_one_sign_do_not_fill_the_head():
    order, _reason = ranked(
        60, doubt=[1.2] * 50 + [1.0] * 10, characters=["麤"] * 50 + [""] * 10, looks=[0] * 50 + [200] * 10
    )
    assert sum(position >= 50 for position in order[:10]) >= 3


@given(st.integers(1, 300), st.integers(0, 2**32))
def test_the_order_has_everything_once(count, seed):
    rng = np.random.default_rng(seed)
    characters = [
        "".join(map(chr, rng.choice(20, rng.integers(4), replace=False) + 0x4E00)) for _ in range(count)
    ]
    order, _reason = ranked(
        count, doubt=rng.random(count), characters=characters, looks=rng.integers(3, size=count).tolist()
    )
    assert sorted(order) == list(range(count))


@given(st.sampled_from([0, 0.1, 0.33, 0.9]), st.integers(0, 2**32))
def test_every_stretch_has_the_random_share_and_keeps_the_models_order(share, seed):
    order = ranking.interleave_random(
        np.arange(1000), np.arange(1000, 2000), share, np.random.default_rng(seed)
    )
    assert sorted(order) == list(range(2000))
    assert order[order < 1000].tolist() == list(range(1000))
    for length in (10, 50, 333, 1000):
        assert abs((order[:length] >= 1000).sum() - share * length) <= 1.5


@given(st.integers(0, 10**9))
def test_any_run_of_scenes_has_about_its_share_of_low_lots(first):
    assert 97 <= (ranking.stable_uniform(np.arange(first, first + 1000)) < 0.1).sum() <= 103
