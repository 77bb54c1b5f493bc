"""Which images get which kind of task. The planner and the select job both ask here, and so agree."""

import math
from dataclasses import dataclass

import numpy as np

from annotation.images import splits
from annotation.images.models import Split
from annotation.labeling.models import Kind, Route
from annotation.projects.models import Project
from annotation.selection.eligibility import doubtful_matches, free_images
from annotation.selection.pool import Mask, Pool
from mlcore.selection import ranking
from mlcore.selection.ranking import Indexes

KIND_ORDER = (Kind.CONFIRM, Kind.FULL, Kind.WEAK)
"""The order in which the kinds choose their images."""
MIN_VAL_IMAGES, VAL_SHARE = 100, 0.03
"""The val split is large enough with this many images, or with this share of a small project's."""

Chosen = dict[Route, list[int]]
"""Image ids, by why they were chosen. The random ones come first."""


@dataclass(frozen=True, slots=True)
class _Candidates:
    """The free images that are worth a kind of task, by how they are chosen."""

    for_val: Indexes
    by_chance: Indexes
    by_model: Mask
    """The images outside the random share that the model doubts, or has yet to score."""

    def __len__(self) -> int:
        return len(self.for_val) + len(self.by_chance) + int(self.by_model.sum())


class Chooser:
    """Chooses among the free images for each kind of task in turn, and stores nothing.

    No image is chosen twice, and a seed fixes the choice.
    """

    def __init__(self, project: Project, seed: int | None) -> None:
        self.pool = Pool(project, free_images(project))
        self._project, self._seed = project, seed
        self._free = np.ones(len(self.pool.ids), bool)
        self._val_shortfall = _tasks_needed_for_val(project)

    def free(self, kind: Kind) -> int:
        """Count the images that could still take a full or a weak task."""
        return int(self._eligible(kind).sum())

    def supply(self, kind: Kind) -> int:
        """Count the images that are worth a full or a weak task."""
        return len(self._candidates(kind, self._rng(kind)))

    def take_confirm(self, most: int) -> Chosen:
        """Choose among the doubtful keyword matches, the most doubtful first."""
        image_ids = list(doubtful_matches(self._project).values_list("image", flat=True)[:most])
        self._free &= ~self.pool.among(image_ids)
        return {Route.DOUBTFUL: image_ids}

    def take(self, kind: Kind, most: int, *, even_sure: bool = False, leaving: int = 0) -> Chosen:
        """Choose images for full or weak tasks, `leaving` enough for so many weak ones.

        With `even_sure`, the images that the model is sure of make up for a lack of others.
        """
        pool, rng = self.pool, self._rng(kind)
        found = self._candidates(kind, rng)
        order = np.concatenate([found.for_val, self._mixed(kind, found, rng)])
        if even_sure:
            rest = self._eligible(kind).copy()
            rest[order] = False
            order = np.concatenate([order, rng.permutation(np.flatnonzero(rest))])
        suits_weak = (eligible := self._eligible(Kind.WEAK))[order]
        order = order[~suits_weak | (suits_weak.cumsum() <= eligible.sum() - leaving)][:most]
        self._free[order] = False
        by_model = (found.by_model & pool.scored)[order]
        return {
            Route.DRAWN: pool.ids[order[~by_model]].tolist(),
            Route.UNREAD: pool.ids[order[by_model]].tolist(),
        }

    def _rng(self, kind: Kind) -> np.random.Generator:
        return np.random.default_rng(None if self._seed is None else [self._seed, KIND_ORDER.index(kind)])

    def _eligible(self, kind: Kind) -> Mask:
        pool = self.pool
        return self._free & ~pool.has_weak & ~pool.in_val_or_test if kind == Kind.WEAK else self._free

    def _candidates(self, kind: Kind, rng: np.random.Generator) -> _Candidates:
        pool, free = self.pool, self._eligible(kind).copy()
        # Training needs val images, which must be random. So they come before the model's choices.
        fair = free & pool.without_split & splits.is_unbiased(self._project, pool.groups)
        for_val = rng.permutation(np.flatnonzero(fair))[: self._val_shortfall if kind == Kind.FULL else 0]
        free[for_val] = False
        others = free & ~pool.by_chance
        if not (others & (pool.scored if kind == Kind.WEAK else pool.sure[kind])).any():
            # The model has nothing to rank or to leave out, so the whole draw is unbiased.
            return _Candidates(for_val, np.flatnonzero(free), np.zeros_like(free))
        by_model = others & ~pool.sure[kind]
        by_chance = rng.permutation(np.flatnonzero(free & pool.by_chance))
        # The random share keeps its proportion as the model leaves images out.
        return _Candidates(
            for_val, by_chance[: round(len(by_chance) * by_model.sum() / others.sum())], by_model
        )

    def _mixed(self, kind: Kind, found: _Candidates, rng: np.random.Generator) -> Indexes:
        """Order the model's images, and mix in the random share. Only weak tasks are ranked."""
        order = rng.permutation(np.flatnonzero(found.by_model))
        if kind == Kind.WEAK and (scored := found.by_model & self.pool.scored).any():
            order = np.concatenate([self.pool.rank(scored), order[~scored[order]]])
        return ranking.interleave_random(order, found.by_chance, self._project.random_percent / 100, rng)


def _tasks_needed_for_val(project: Project) -> int:
    """Return how many more random full tasks it takes to make the val split large enough."""
    if not project.val_parts:
        return 0
    least = min(math.ceil(VAL_SHARE * project.images.count()), MIN_VAL_IMAGES)
    parts = project.train_parts + project.val_parts + project.test_parts
    return math.ceil(
        max(least - project.duplicate_groups.filter(split=Split.VAL).count(), 0) * parts / project.val_parts
    )
