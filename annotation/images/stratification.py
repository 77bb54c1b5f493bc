"""Dividing images among train, val and test."""

import random
from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

Item = TypeVar("Item")
Split = TypeVar("Split")


def stratified_split(
    sizes: Mapping[Item, tuple[int, ...]],
    parts: Mapping[Split, int],
    held: Mapping[Split, int],
    rng: random.Random,
) -> dict[Item, Split]:
    """Assign each item a split, so that the splits, with what they already hold, stay in proportion.

    Items of like size are divided together, so each split gets its share of dense and of sparse images.
    """
    items = list(sizes)
    rng.shuffle(items)
    items.sort(key=sizes.__getitem__)
    counts = Counter(held)
    splits = []
    for _ in items:
        split = min(
            (split for split in parts if parts[split]), key=lambda split: (counts[split] + 0.5) / parts[split]
        )
        counts[split] += 1
        splits.append(split)
    round_size = sum(parts.values())
    rounds = [splits[start : start + round_size] for start in range(0, len(splits), round_size)]
    return dict(zip(items, (split for one in rounds for split in rng.sample(one, len(one))), strict=True))
