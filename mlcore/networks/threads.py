"""Working through many items on a few threads."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

PHOTOS_AHEAD = 8
"""A photo full of text takes as long as ten others, and the other cores must not wait for it."""


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_ahead(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int, ahead: int = 2
) -> Generator[Result]:
    """Results in order, `ahead` items for each thread before the caller. Closing it ends its threads."""
    pool = ThreadPoolExecutor(threads, thread_name_prefix="mlcore")
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            # The context carries the caller's language, for the messages of errors.
            pending.append(pool.submit(copy_context().run, function, item))
            if len(pending) > ahead * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def map_photos(function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result]:
    """Results in order, from one photo on each core."""
    return map_ahead(function, items, cores(), PHOTOS_AHEAD)
