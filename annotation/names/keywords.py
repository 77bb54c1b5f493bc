"""A project's accepted keywords as known names.

Each process keeps an index of them, which may be out of date. So the index only proposes: a name is given
out if one of the labels that it came from vouches for it at that moment.
"""

import logging
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from threading import Lock, Thread

from cachetools import LRUCache
from django.db import connection
from django.db.models import Count, Max, QuerySet

from annotation.images import visibility
from annotation.images.models import Image, Split
from annotation.labeling import visible
from annotation.labeling.models import AcceptedLabel, Kind
from mlcore.batching import batches
from mlcore.names.index import MAX_LENGTH, NameIndex
from mlcore.names.keys import tidied

logger = logging.getLogger(__name__)

RECENT = 500
"""The newest labels are indexed at once when they change. Older ones are indexed in the background."""
WITNESSES = 5
"""How many of a name's labels are remembered."""
REFRESH_SECONDS = 300
PROJECTS_KEPT = 8


@dataclass(frozen=True, slots=True)
class KeywordIndex:
    index: NameIndex
    witnesses: dict[str, tuple[int, ...]]
    """The ids of some labels that have each name."""


@dataclass(slots=True)
class _Cache:
    recent_rows: object = None
    recent: KeywordIndex | None = None
    older: KeywordIndex | None = None
    boundary: int = 0
    """The id of the newest label that `older` covers."""
    older_state: object = None
    """What those labels were like then, so that they are indexed again only if they have changed."""
    refreshed_at: float = -REFRESH_SECONDS
    is_refreshing: bool = False


_caches: LRUCache[int, _Cache] = LRUCache(PROJECTS_KEPT)
_lock = Lock()


def labels_of(project_id: int) -> QuerySet[AcceptedLabel]:
    """Return the labels whose keywords count. A gold label's would give its answer away."""
    return AcceptedLabel.objects.filter(
        visibility.visible("image"), project=project_id, kind=Kind.WEAK, gold=False
    )


def for_reading(project_id: int) -> NameIndex:
    """Index the keywords as they are now, but for val and test photos, whose scores they would flatter."""
    return indexed(labels_of(project_id).exclude(image__group__split__in=(Split.VAL, Split.TEST))).index


def indexed(labels: QuerySet[AcceptedLabel]) -> KeywordIndex:
    sources: dict[str, list[int]] = defaultdict(list)
    for label_id, name in _names_in(labels):
        sources[name].append(label_id)
    uses = {name: len(ids) for name, ids in sources.items()}
    witnesses = {name: tuple(sorted(ids)[-WITNESSES:]) for name, ids in sources.items()}
    return KeywordIndex(NameIndex.of(uses, uses), witnesses)


def cached(project_id: int) -> list[KeywordIndex]:
    """Return this process's indexes of the project's keywords, without waiting for the older labels'."""
    with _lock:
        cache = _caches.setdefault(project_id, _Cache())
    newest = labels_of(project_id).filter(pk__gt=cache.boundary).order_by("-pk")
    rows = list(newest.values_list("pk", "accepted_at", "image__served")[:RECENT])
    if (recent := cache.recent) is None or rows != cache.recent_rows:
        recent = indexed(AcceptedLabel.objects.filter(pk__in=[row[0] for row in rows]))
    with _lock:
        cache.recent_rows, cache.recent = rows, recent
        is_old = cache.older is not None and time.monotonic() - cache.refreshed_at > REFRESH_SECONDS
        if (len(rows) == RECENT or is_old) and not cache.is_refreshing:
            cache.is_refreshing = True
            boundary = rows[len(rows) // 2][0] if len(rows) == RECENT else cache.boundary
            Thread(target=_refresh, args=(project_id, cache, boundary), daemon=True).start()
        return [recent, cache.older] if cache.older else [recent]


def vouched(
    names: Iterable[str], indexes: Sequence[KeywordIndex], project_id: int, seen: Image | None
) -> set[str]:
    """Return those of the names that a label still has, other than a label of the photo being `seen`."""
    names = set(names)
    ids = {label for one in indexes for name in names for label in one.witnesses.get(name, ())}
    labels = labels_of(project_id).exclude(image=seen.pk) if seen else labels_of(project_id)
    return names & {name for batch in batches(ids) for _id, name in _names_in(labels.filter(pk__in=batch))}


def _refresh(project_id: int, cache: _Cache, boundary: int) -> None:
    try:
        labels = labels_of(project_id).filter(pk__lte=boundary)
        state = boundary, labels.aggregate(Count("pk"), Max("accepted_at"), Max("image__withheld_at"))
        if state != cache.older_state:
            older = indexed(labels)
            with _lock:
                cache.older, cache.boundary, cache.older_state = older, boundary, state
    except Exception:
        logger.exception("The keywords of project %s can't be indexed.", project_id)
    finally:
        cache.refreshed_at, cache.is_refreshing = time.monotonic(), False
        connection.close()


def _names_in(labels: QuerySet[AcceptedLabel]) -> Iterator[tuple[int, str]]:
    for label_id, stored, covers in labels.values_list(
        "pk", "annotation__labels", "image__covers"
    ).iterator():
        for name in {tidied(keyword["text"]) for keyword in visible.uncovered(stored, covers)}:
            if 0 < len(name) <= MAX_LENGTH:
                yield label_id, name
