"""Ranking photos by the expected value of a label per second of work."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

REASONS = ("quick", "uncertain", "legible", "rare", "unusual")
INITIAL_UNCERTAINTY_WEIGHT, HALF_WAY_LABELS = 0.2, 500
"""Uncertainty starts with this weight beside clear lines, and gains half of the rest by so many labels.

At first any legible line is useful, and much of what the model is unsure of is illegible.
"""
NEW_CHARACTER = 0.1
"""A character that no label has yet is worth this share of a line."""
NOVELTY = 0.25
"""A photo's value falls with this power of the number of labelled photos that look like it."""
MAX_CLUSTERS, KMEANS_SAMPLE, KMEANS_ROUNDS = 256, 20_000, 8
BLOCK = 20_000


@dataclass(frozen=True, slots=True)
class Candidates:
    doubt: Floats
    """Estimated number of the model's errors that this kind of label would correct."""
    legible: Floats | None
    """Number of lines that the model reads clearly, if this kind of label trains detection."""
    characters: Sequence[str]
    """The distinct characters that the model reads in each photo."""
    looks: NDArray[np.uint8]
    seconds: Floats


@dataclass(frozen=True, slots=True)
class LabelledSet:
    """The character counts and appearance descriptors of the photos that are labelled so far."""

    characters: Counter[str]
    looks: NDArray[np.uint8]


def rank(candidates: Candidates, labelled: LabelledSet, rng: np.random.Generator) -> tuple[Indexes, Indexes]:
    """Return the candidates' positions, best first, and each candidate's strongest reason in `REASONS`.

    A second pass counts the photos that the first ranked higher as labelled, so that the top doesn't fill
    with copies of one sign. That approximates the greedy order in two sorts.
    """
    if not (count := len(candidates.doubt)):
        return np.zeros(0, np.intp), np.zeros(0, np.intp)
    groups, covered = _cluster_descriptors(candidates.looks, labelled.looks, rng)
    codes = np.frombuffer("".join(candidates.characters).encode("utf-32-le"), np.uint32)
    owners = np.repeat(np.arange(count), list(map(len, candidates.characters)))
    seen = np.zeros(0x110000)
    seen[list(map(ord, labelled.characters))] = list(labelled.characters.values())

    doubt, legible = candidates.doubt, np.zeros(count)
    if candidates.legible is not None:
        weight = (1 - INITIAL_UNCERTAINTY_WEIGHT) * HALF_WAY_LABELS / (HALF_WAY_LABELS + len(labelled.looks))
        doubt, legible = (1 - weight) * doubt, weight * candidates.legible

    def terms(characters_ahead: Indexes | int, alike_ahead: Indexes | int) -> tuple[Floats, Floats, Floats]:
        rare = np.bincount(owners, 1 / (1 + seen[codes] + characters_ahead), count).astype(float)
        novelty = (1 + covered[groups] + alike_ahead) ** -NOVELTY
        # The root, since the lines of one photo share its fonts and its light.
        worth = np.sqrt(doubt + legible + NEW_CHARACTER * rare) * novelty
        return rare, novelty, worth / candidates.seconds

    rare, novelty, rate = terms(0, 0)
    places = np.argsort(np.argsort(-rate, kind="stable"))
    *_rest, rate = terms(_count_earlier(codes, places[owners]), _count_earlier(groups, places))
    # Lines are counted per second, or the fullest photos would get this reason although they rank last.
    lines = _percentile_ranks((doubt + legible) / candidates.seconds)
    by_lines = (np.where(larger, lines, -1) for larger in (doubt >= legible, doubt < legible))
    standings = [
        _percentile_ranks(-candidates.seconds),
        *by_lines,
        _percentile_ranks(rare),
        _percentile_ranks(novelty),
    ]
    return np.argsort(-rate, kind="stable"), np.argmax(standings, axis=0)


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


def _percentile_ranks(values: Floats) -> Indexes:
    """Return twice each value's rank, with ties counting half. If all values are equal, all ranks are 0."""
    ordered = np.sort(values)
    beaten = np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")
    return np.asarray(beaten * (ordered[0] < ordered[-1]))


def _count_earlier(keys: NDArray[np.integer], places: Indexes) -> Indexes:
    """For each element, how many with the same key have an earlier place."""
    order = np.argsort(keys.astype(np.int64) << 32 | places)
    starts = np.flatnonzero(np.diff(keys[order].astype(np.int64), prepend=-1))
    ahead = np.empty(len(keys), np.intp)
    ahead[order] = np.arange(len(keys)) - np.repeat(starts, np.diff(starts, append=len(keys)))
    return ahead


def _cluster_descriptors(
    looks: NDArray[np.uint8], labelled: NDArray[np.uint8], rng: np.random.Generator
) -> tuple[Indexes, Indexes]:
    """Cluster the descriptors by k-means.

    Return each candidate's cluster, and each cluster's labelled count.
    """
    sample = rng.permutation(np.concatenate([looks, labelled]))[:KMEANS_SAMPLE].astype(np.float32)
    centres = sample[: min(round(len(sample) ** 0.5), MAX_CLUSTERS)].copy()
    for _ in range(KMEANS_ROUNDS):
        members = (_nearest(sample, centres) == np.arange(len(centres))[:, None]).astype(np.float32)
        sizes = members.sum(axis=1, keepdims=True)
        np.divide(members @ sample, sizes, out=centres, where=sizes > 0)
    return _nearest(looks, centres), np.bincount(_nearest(labelled, centres), minlength=len(centres))


def _nearest(points: NDArray[np.uint8] | NDArray[np.float32], centres: NDArray[np.float32]) -> Indexes:
    halves = (centres**2).sum(axis=1) / 2
    blocks = np.array_split(points, len(points) // BLOCK + 1)
    return np.concatenate(
        [(block.astype(np.float32) @ centres.T - halves).argmax(axis=1) for block in blocks]
    )
