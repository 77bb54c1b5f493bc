"""Dealing images to train, val and test."""

import random
from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

Item = TypeVar("Item")
Hand = TypeVar("Hand")


def deal(
    sizes: Mapping[Item, tuple[int, ...]],
    parts: Mapping[Hand, int],
    held: Mapping[Hand, int],
    rng: random.Random,
) -> dict[Item, Hand]:
    """Give each item a hand, so that the hands, with what they already hold, stay in proportion.

    Items of like size go round together, so each hand gets its share of dense and of sparse images.
    """
    items = list(sizes)
    rng.shuffle(items)
    items.sort(key=sizes.__getitem__)
    counts = Counter(held)
    hands = []
    for _ in items:
        hand = min(
            (hand for hand in parts if parts[hand]), key=lambda hand: (counts[hand] + 0.5) / parts[hand]
        )
        counts[hand] += 1
        hands.append(hand)
    round_size = sum(parts.values())
    rounds = [hands[start : start + round_size] for start in range(0, len(hands), round_size)]
    return dict(zip(items, (hand for one in rounds for hand in rng.sample(one, len(one))), strict=True))
