"""Searching, filtering and sorting all the current lines of a project.

The database picks the labels that can match. Their lines are then tested as arrays, which is several times
quicker than a table of lines, and alike on SQLite and PostgreSQL.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from django.db.models import Q
from numpy.typing import NDArray

from annotation.accounts.models import User
from annotation.images.models import Image, Split
from annotation.labeling import current
from annotation.labeling.current import LabelState
from annotation.lines import field_tokens, index
from annotation.projects.models import Project
from mlcore import spellings
from mlcore.batching import batches
from mlcore.line_checks import LineCheck
from mlcore.text_search import SearchMode, TextSearch

SPELLING = "spelling"
CHECKS = (*(str(check.name).lower() for check in LineCheck), SPELLING)
RANGES = ("length", "height", "disagreement")
SORTS = ("photo", *RANGES, "illegible", "person", "chunk", "split", "state")
FEW_LABELS = 2000
"""Up to so many labels are asked for by their ids."""
LABELS_AT_ONCE = 2000

_POSITION_BITS, _IMAGE_BITS, _VALUE_BITS = 13, 33, 17

Numbers = NDArray[np.int64]


class Place(NamedTuple):
    annotation_id: int
    position: int


@dataclass(frozen=True, slots=True)
class Matches:
    """The lines that a search has found, as arrays with an entry for each."""

    annotations: Numbers
    images: Numbers
    positions: Numbers
    authors: Numbers
    chunks: Numbers
    measures: NDArray[np.void]
    texts: list[str] = field(default_factory=list)
    """Only if they were asked for."""


class LineSearch:
    """A search of one kind of label. `asked` holds the filters as the API names them."""

    def __init__(self, project: Project, asked: Mapping[str, Any], hidden: Collection[int] = ()) -> None:
        self.project, self.kind, self._asked = project, asked["kind"], asked
        mode = asked.get("mode", SearchMode.FOLDED)
        self.text = TextSearch(asked["text"], mode) if asked.get("text") else None
        self._hidden = hidden
        states = current.states(project.pk, self.kind, self._images())
        wanted = asked.get("state")
        self.states = {pk: state for pk, state in states.items() if state == wanted} if wanted else states
        self.unindexed = index.catch_up(project, self.kind, self.states)
        """How many labels the search can't reach yet."""

    def _images(self) -> Q:
        """Return the conditions on a label's photo."""
        names = {
            "split": "image__group__split",
            "tag": "image__tags__name",
            "photo": "image__key__startswith",
        }
        given = Q(**{lookup: self._asked[name] for name, lookup in names.items() if name in self._asked})
        return given & ~Q(image__in=self._hidden) if self._hidden else given

    @cached_property
    def usual_spellings(self) -> dict[str, str]:
        """The usual spelling of each text that is a rarer one, over the whole project."""
        return _usual_spellings(
            self.project, self.kind, frozenset(current.states(self.project.pk, self.kind))
        )

    def matches(self, *, with_texts: bool = False) -> Matches:
        by_spelling = self._asked.get("check") == SPELLING
        columns = ["texts"] if with_texts or by_spelling or (self.text and not self.text.is_folded) else []
        columns += ["folded"] if self.text and self.text.is_folded else []
        columns += ["fields"] if "field" in self._asked else []
        parts = [self._match(rows, columns, with_texts) for rows in self._rows(columns)]
        arrays = {name: np.concatenate([getattr(part, name) for part in parts]) for name in _ARRAYS}
        return Matches(**arrays, texts=[text for part in parts for text in part.texts])

    def _rows(self, columns: Sequence[str]) -> Iterator[list[tuple[Any, ...]]]:
        """Yield the index rows of the labels that can match, in batches of which there is at least one."""
        rows = index.indexed(self.project, self.kind)
        if self.text and self.text.needle:
            rows = rows.filter(folded__contains=self.text.needle)
        if len(self.states) <= FEW_LABELS:
            rows = rows.filter(pk__in=self.states)
        names = {"person": "author", "chunk": "chunk"}
        rows = rows.filter(
            **{column: self._asked[name] for name, column in names.items() if name in self._asked}
        )
        found = rows.values_list("pk", "image", "author", "chunk", "measures", *columns)
        yield []
        yield from batches((row for row in found if row[0] in self.states), LABELS_AT_ONCE)

    def _match(self, rows: Sequence[tuple[Any, ...]], columns: Sequence[str], with_texts: bool) -> Matches:
        by_column: list[Sequence[Any]] = [*zip(*rows, strict=True)] or [()] * (5 + len(columns))
        measures = np.frombuffer(b"".join(by_column[4]), index.MEASURES)
        joined = {name: "".join(by_column[5 + at]) for at, name in enumerate(columns)}
        texts = cache(lambda name: _split([joined[name]]))
        keep = self._by_measures(measures)
        if self.text:
            keep &= self.text.matching(joined["folded" if self.text.is_folded else "texts"], index.SEPARATOR)
        if self._asked.get("check") == SPELLING:
            keep &= np.fromiter(map(self.usual_spellings.__contains__, texts("texts")), bool, len(keep))
        if "field" in self._asked:
            keep &= self._by_field(texts("fields"))
        sizes = np.fromiter(map(len, by_column[4]), np.int64, len(rows)) // index.MEASURES.itemsize
        kept = np.flatnonzero(keep)
        labels = np.repeat(np.arange(len(rows)), sizes)[kept]
        annotations, images, authors, chunks = (np.array(one, np.int64)[labels] for one in by_column[:4])
        positions = kept - (np.cumsum(sizes) - sizes)[labels]
        own = [texts("texts")[at] for at in kept.tolist()] if with_texts else []
        return Matches(annotations, images, positions, authors, chunks, measures[kept], own)

    def _by_field(self, lines: Sequence[str]) -> NDArray[np.bool_]:
        """Keep the lines that have the field's `value`, or without that, the legible ones without any."""
        value = self._asked.get("value", field_tokens.ANY)
        token = field_tokens.token(self._asked["field"], value)
        kept = {one for one in set(lines) - {field_tokens.ILLEGIBLE} if (token in one) == bool(value)}
        return np.fromiter(map(kept.__contains__, lines), bool, len(lines))

    def _by_measures(self, measures: NDArray[np.void]) -> NDArray[np.bool_]:
        asked, keep = self._asked, np.ones(len(measures), bool)
        for name in RANGES:
            if f"min_{name}" in asked:
                keep &= measures[name] >= asked[f"min_{name}"]
            if f"max_{name}" in asked:
                keep &= measures[name] <= asked[f"max_{name}"]
        if asked.get("illegible") is not None:
            keep &= measures["illegible"] == asked["illegible"]
        if asked.get("check", SPELLING) != SPELLING:
            keep &= measures["checks"] & LineCheck[asked["check"].upper()].value > 0
        return keep

    def page(self, found: Matches, sort: str, after: int, limit: int) -> tuple[list[Place], int | None]:
        """Return the lines that follow the cursor `after`, and the cursor of the next page.

        Ties go to the newest photo, and then to the label's order. A line keeps its place when others are
        edited, so no page skips one.
        """
        name, top = sort.lstrip("-"), 2**_VALUE_BITS - 1
        values = self._values(found, name).clip(0, top)
        images = found.images if sort == "photo" else 2**_IMAGE_BITS - 1 - found.images
        keys = ((top - values if sort.startswith("-") else values) << _IMAGE_BITS | images) << _POSITION_BITS
        keys |= found.positions
        later = np.flatnonzero(keys > after)
        first = later[np.argpartition(keys[later], limit)[:limit]] if len(later) > limit else later
        first = first[np.argsort(keys[first])]
        places = list(map(Place, found.annotations[first].tolist(), found.positions[first].tolist()))
        return places, int(keys[first[-1]]) if len(later) > limit else None

    def _values(self, found: Matches, name: str) -> Numbers:
        """Return what each line is sorted by, as small numbers."""
        if name in (index.MEASURES.names or ()):
            return found.measures[name].astype(np.int64)
        if name == "chunk":
            return np.unique(found.chunks, return_inverse=True)[1].astype(np.int64)
        if name == "person":
            users = User.objects.order_by("username").values_list("pk", flat=True)
            return _ranks(found.authors, {pk: rank for rank, pk in enumerate(users, start=1)})
        if name == "state":
            order = list(LabelState)
            return _ranks(found.annotations, {pk: order.index(state) for pk, state in self.states.items()})
        if name == "split":
            others = Image.objects.filter(project=self.project, group__split__in=(Split.VAL, Split.TEST))
            splits = others.values_list("pk", "group__split")
            return _ranks(found.images, {pk: Split.values.index(split) for pk, split in splits})
        return np.zeros(len(found.images), np.int64)

    def check_counts(self) -> dict[str, int]:
        """Count the lines that fail each check."""
        found = self.matches(with_texts=True)
        flags = found.measures["checks"]
        counts = {str(check.name).lower(): int(np.count_nonzero(flags & check.value)) for check in LineCheck}
        return counts | {SPELLING: sum(map(self.usual_spellings.__contains__, found.texts))}


_ARRAYS = ("annotations", "images", "positions", "authors", "chunks", "measures")


def _split(joined: Sequence[str]) -> list[str]:
    return "".join(joined).split(index.SEPARATOR)[:-1]


def _ranks(ids: Numbers, known: Mapping[int, int]) -> Numbers:
    distinct, places = np.unique(ids, return_inverse=True)
    return np.array([known.get(pk, 0) for pk in distinct.tolist()], np.int64)[places]


def _usual_spellings(project: Project, kind: str, annotation_ids: frozenset[int]) -> dict[str, str]:
    """The result is kept for as long as the same labels are current and indexed, and no photo is blurred."""
    present = annotation_ids.intersection(index.indexed(project, kind).values_list("pk", flat=True))
    withheld = Image.even_erased.filter(project=project, withheld_at__isnull=False).order_by("withheld_at")
    state = project.created_at, kind, hash(present), withheld.values_list("withheld_at", flat=True).last()
    return _count_spellings(state, project, kind, present)


@cached(LRUCache(4), key=lambda state, *_rest: state, lock=Lock())
def _count_spellings(_state: object, project: Project, kind: str, present: frozenset[int]) -> dict[str, str]:
    counts, folded = Counter[str](), dict[str, str]()
    rows = index.indexed(project, kind).values_list("pk", "texts", "folded")
    for batch in batches((row for row in rows if row[0] in present), LABELS_AT_ONCE):
        texts, forms = _split([row[1] for row in batch]), _split([row[2] for row in batch])
        counts.update(texts)
        folded.update(zip(texts, forms, strict=True))
    return spellings.variants(counts, folded)
