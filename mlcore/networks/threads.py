"""Ordered parallel maps on thread pools."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

PHOTOS_AHEAD = 8
"""Photos queued per core. One full of text takes as long as ten others, and no core should wait for it."""


def cpu_count() -> int:
    """Return the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def prefetch_map(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int, ahead: int = 2
) -> Generator[Result]:
    """Map in order on a thread pool, up to `ahead` items per thread ahead. Closing it ends the threads."""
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
    """Map in order, with one photo on each core."""
    return prefetch_map(function, items, cpu_count(), PHOTOS_AHEAD)
