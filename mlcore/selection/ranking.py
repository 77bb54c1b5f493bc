"""Ranking photos for weak labels, and mixing in a random share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from mlcore.selection.image_score import SURE

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

MIN_KEYWORD_LETTERS = 2
"""A shorter keyword turns up in too many readings by accident."""


def rank(doubts: Floats, texts: Sequence[str], keywords: Iterable[str]) -> Indexes:
    """Return the photos' positions, the likeliest to be misread first.

    A photo whose reading holds an accepted keyword is probably read right, however much the model doubts it.
    So it comes after the others, and only before those that the model is sure of.
    """
    return np.lexsort((-doubts, _holds_keyword(texts, keywords), doubts < SURE))


def interleave_random(ranked: Indexes, by_chance: Indexes, share: float, rng: np.random.Generator) -> Indexes:
    """Interleave ranked and random positions, so that every stretch has this share of random ones."""
    places = [
        (np.arange(len(ranked)) + 0.5) * share,
        (rng.permutation(len(by_chance)) + rng.random(len(by_chance))) * (1 - share),
    ]
    # With no share, the ranked all tie at the front, and keep their order.
    order = np.argsort(np.concatenate(places), kind="stable")
    return np.concatenate([ranked, by_chance])[order] if len(ranked) else rng.permutation(by_chance)


def stable_uniform(ids: NDArray[np.int64]) -> Floats:
    """Map each id to a fixed number from 0 to 1. Consecutive ids are spread evenly over that range."""
    return np.asarray(ids * 0.6180339887498949 % 1)


def _holds_keyword(texts: Sequence[str], keywords: Iterable[str]) -> NDArray[np.bool_]:
    known = {keyword for keyword in keywords if len(keyword) >= MIN_KEYWORD_LETTERS}
    lengths: defaultdict[str, set[int]] = defaultdict(set)
    for keyword in known:
        lengths[keyword[:MIN_KEYWORD_LETTERS]].add(len(keyword))

    def holds_one(text: str) -> bool:
        return any(
            text[start : start + length] in known
            for start in range(len(text))
            for length in lengths.get(text[start : start + MIN_KEYWORD_LETTERS], ())
        )

    return np.fromiter(map(holds_one, texts), bool, len(texts))
