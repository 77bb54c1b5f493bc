"""The loop of every job that works through photos on all cores and stores what it finds in batches."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import Any, TypeVar

from annotation.images import visibility
from annotation.images.models import Image
from annotation.jobs.runner import Attempt
from annotation.projects import services as projects
from mlcore.batching import batches
from mlcore.networks.threads import map_photos

Row = TypeVar("Row")
Result = TypeVar("Result")

BATCH = 16


def process(
    attempt: Attempt,
    ids: Sequence[int],
    *,
    load: Callable[[Sequence[int]], Iterable[tuple[Image, Row]]],
    analyse: Callable[[Row], Result | None],
    store: Callable[[list[Result]], None],
    stop: Callable[[], bool] = lambda: False,
    report: dict[str, Any] | None = None,
) -> int:
    """Load, analyse and store photos in batches. Returns how many are left, 0 unless `stop` ended it.

    `load` gives the rows for some of the ids. `analyse` runs in threads, and makes no query. `store` runs
    under the project's lock, and gets no result of a photo that is erased or hidden by then. The `report` is
    shown as it stands after each batch.
    """
    project, seen = attempt.project, 0
    rows = (pair for batch in batches(ids, BATCH) for pair in load(batch) if visibility.is_visible(pair[0]))
    with closing(map_photos(lambda pair: (pair[0].pk, analyse(pair[1])), rows)) as results:
        for batch in batches(results, BATCH):
            with attempt.transaction():
                projects.lock(project)
                visible = project.images.filter(visibility.visible(), pk__in=[pk for pk, _result in batch])
                present = set(visible.values_list("pk", flat=True))
                store([result for pk, result in batch if result is not None and pk in present])
            seen += len(batch)
            attempt.progress(seen / len(ids), report)
            if stop():
                return len(ids) - seen
    return 0
