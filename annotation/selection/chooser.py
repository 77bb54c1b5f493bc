"""Which images get which kind of task. The planner and the select job both ask here, and so agree."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from annotation.images import splits
from annotation.images.models import Split
from annotation.labeling.models import Kind, Reason, Route
from annotation.projects.models import Project
from annotation.selection import timing
from annotation.selection.eligibility import doubtful_matches, free_images
from annotation.selection.pool import Mask, Pool
from mlcore.selection import ranking
from mlcore.selection.ranking import Floats, Indexes

KIND_ORDER = (Kind.CONFIRM, Kind.FULL, Kind.WEAK)
"""The order in which the kinds choose their images."""
MIN_VAL_IMAGES, VAL_SHARE = 20, 0.03
"""The val split is large enough with this many images, or with this share of a small project's."""
ROUTES: dict[str, tuple[str, ...]] = {
    Kind.FULL: (Route.UNDETECTED, Route.UNMATCHED),
    Kind.WEAK: (Route.UNREAD,),
}


@dataclass(frozen=True, slots=True)
class Choice:
    image_id: int
    route: str
    reason: str
    seconds: float


@dataclass(frozen=True, slots=True)
class _Candidates:
    """The free images that suit a kind of task, by how they are chosen."""

    for_val: Indexes
    by_chance: Indexes
    by_model: Mask
    unscored: Indexes

    def __len__(self) -> int:
        return len(self.for_val) + len(self.by_chance) + int(self.by_model.sum()) + len(self.unscored)


@dataclass(frozen=True, slots=True)
class _Choices:
    """The fields of a `Choice` for each image of the pool."""

    ids: NDArray[np.int64]
    routes: NDArray[np.str_]
    reasons: NDArray[np.str_]
    seconds: Floats

    def at(self, order: Indexes) -> Iterator[Choice]:
        for at in order:
            yield Choice(
                int(self.ids[at]), str(self.routes[at]), str(self.reasons[at]), float(self.seconds[at])
            )


class Chooser:
    """Ranks the free images for each kind of task in turn, and stores nothing. A seed fixes the choice."""

    def __init__(self, project: Project, seed: int | None) -> None:
        self.pool = Pool(project, free_images(project))
        self._project, self._seed = project, seed
        self._free = np.ones(len(self.pool.ids), bool)
        self._for_val = self.pool.without_split & splits.is_unbiased(project, self.pool.groups)
        self._val_shortfall = _tasks_needed_for_val(project)

    @property
    def free(self) -> int:
        """How many images are left."""
        return int(self._free.sum())

    def weak_supply(self) -> int:
        """Count the images that `to_weak` offers before it turns to those that the model reads well."""
        return len(self._candidates(Kind.WEAK, self._rng(Kind.WEAK)))

    def to_confirm(self) -> Iterator[Choice]:
        """The doubtful keyword matches, the most doubtful first."""
        seconds = timing.task_times(self._project, Kind.CONFIRM).usual
        for image_id in doubtful_matches(self._project).values_list("image", flat=True):
            yield Choice(image_id, Route.DOUBTFUL, Reason.UNCERTAIN, seconds)

    def to_full(self, *, leaving: int = 0) -> Iterator[Choice]:
        """The images for full tasks, best first, `leaving` enough for so many weak ones."""
        order, choices = self._ordered(Kind.FULL)
        suits_weak = (eligible := self._eligible(Kind.WEAK))[order]
        return choices.at(order[~suits_weak | (suits_weak.cumsum() <= eligible.sum() - leaving)])

    def to_weak(self, *, even_well_read: bool = False) -> Iterator[Choice]:
        """The images for weak tasks, best first."""
        order, choices = self._ordered(Kind.WEAK)
        if even_well_read:
            rest = np.setdiff1d(np.flatnonzero(self._eligible(Kind.WEAK)), order)
            order = np.concatenate([order, self._rng(Kind.WEAK).permutation(rest)])
        return choices.at(order)

    def take(self, kind: str, chosen: Sequence[Choice]) -> None:
        """Mark the images as chosen, so that no later kind is offered them."""
        taken = self.pool.among(choice.image_id for choice in chosen)
        self._free &= ~taken
        if kind == Kind.FULL:
            self._val_shortfall = max(self._val_shortfall - int((taken & self._for_val).sum()), 0)

    def _rng(self, kind: Kind) -> np.random.Generator:
        return np.random.default_rng(None if self._seed is None else [self._seed, KIND_ORDER.index(kind)])

    def _eligible(self, kind: Kind) -> Mask:
        return self._free & ~self.pool.has_weak & ~self.pool.held_out if kind == Kind.WEAK else self._free

    def _candidates(self, kind: Kind, rng: np.random.Generator) -> _Candidates:
        pool, free = self.pool, self._eligible(kind).copy()
        # Training needs val images, which must be random. So they come before the model's choices.
        for_val = rng.permutation(np.flatnonzero(free & self._for_val))
        if kind == Kind.FULL or not self._val_shortfall:
            for_val = for_val[: self._val_shortfall]
        free[for_val] = False
        by_chance = rng.permutation(np.flatnonzero(free & pool.by_chance))
        by_model, unscored = (free & ~pool.by_chance & scored for scored in (pool.scored, ~pool.scored))
        if kind == Kind.WEAK and by_model.any():
            # A keyword teaches nothing where the model reads well, and the random share keeps its proportion.
            unread = by_model & np.isin(pool.routes, ROUTES[kind])
            share = (unread | unscored).sum() / (by_model | unscored).sum()
            by_chance, by_model = by_chance[: round(len(by_chance) * share)], unread
        return _Candidates(for_val, by_chance, by_model, rng.permutation(np.flatnonzero(unscored)))

    def _ordered(self, kind: Kind) -> tuple[Indexes, _Choices]:
        """The model's choice with the random share mixed in, and then the images that it hasn't scored."""
        pool, rng = self.pool, self._rng(kind)
        found, seconds = self._candidates(kind, rng), pool.seconds(kind)
        routed = np.isin(pool.routes, ROUTES[kind])
        ranked, reasons = pool.rank(kind, found.by_model, seconds, rng)
        # Images for which cheaper work will do come last.
        ranked = ranked[np.argsort(((pool.routes != "") & ~routed)[ranked], kind="stable")]
        if len(ranked):
            mixed = ranking.interleave_random(
                ranked, found.by_chance, self._project.random_percent / 100, rng
            )
            order = np.concatenate([mixed, found.unscored])
        else:
            order = rng.permutation(np.concatenate([found.by_chance, found.unscored]))
        routes = np.where(
            found.by_model, np.where(routed, pool.routes, Route.RANKED.value), Route.DRAWN.value
        )
        return np.concatenate([found.for_val, order]), _Choices(pool.ids, routes, reasons, seconds)


def _tasks_needed_for_val(project: Project) -> int:
    """Return how many more random full tasks it takes to make the val split large enough."""
    if not project.val_parts:
        return 0
    least = min(math.ceil(VAL_SHARE * project.images.count()), MIN_VAL_IMAGES)
    parts = project.train_parts + project.val_parts + project.test_parts
    return math.ceil(
        max(least - project.duplicate_groups.filter(split=Split.VAL).count(), 0) * parts / project.val_parts
    )
