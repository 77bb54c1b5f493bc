"""Taking a long run of items a few at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


def batches(items: Iterable[Item], size: int = 500) -> Iterator[list[Item]]:
    """The default size is short enough for the parameters of one database query."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
