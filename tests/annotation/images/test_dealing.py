import random
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from annotation.images.stratification import stratified_split

shares = st.fixed_dictionaries(
    {"train": st.integers(1, 9), "val": st.integers(0, 3), "test": st.integers(0, 3)}
)


@given(shares, st.lists(st.integers(0, 20), max_size=8), st.randoms(use_true_random=True))
def test_hands_stay_in_proportion_however_the_images_arrive(parts, batches, rng):
    held = Counter()
    for size in batches:
        held += Counter(stratified_split(dict.fromkeys(range(size), ()), parts, held, rng).values())
        for hand, part in parts.items():
            assert abs(held[hand] - held.total() * part / sum(parts.values())) <= (1 if part else 0)
    assert held.total() == sum(batches)


@given(st.integers(0, 1000))
def test_each_hand_gets_its_share_of_dense_and_sparse_images(seed):
    lines = {image: (50 if image % 5 == 0 else 2,) for image in range(60)}
    hands = stratified_split(lines, {"train": 4, "val": 1, "test": 1}, {}, random.Random(seed))
    dense = Counter(hand for image, hand in hands.items() if lines[image] == (50,))
    assert dense == {"train": 8, "val": 2, "test": 2}
