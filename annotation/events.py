"""How an app reaches those after it: it records what happened, and `workflows.reactions` acts on that.

Events are handled at the end of the transaction that recorded them, and commit or fail with it.
Recording one outside `atomic` is an error, so no caller can forget a consequence.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from django.db import transaction

Event = TypeVar("Event", bound=Hashable)

_handlers: dict[type, Callable[[Any], None]] = {}
_pending: ContextVar[deque[Hashable]] = ContextVar("pending_events")


def handles(kind: type[Event]) -> Callable[[Callable[[Event], None]], Callable[[Event], None]]:
    def register(handler: Callable[[Event], None]) -> Callable[[Event], None]:
        if _handlers.setdefault(kind, handler) is not handler:
            raise RuntimeError(f"{kind.__name__} already has a handler.")
        return handler

    return register


def record(event: Hashable) -> None:
    """Queue an event for the end of the transaction. One that equals a waiting event is handled once."""
    if (pending := _pending.get(None)) is None:
        raise RuntimeError(f"{event} was recorded outside events.atomic().")
    if event not in pending:
        pending.append(event)


def any_pending() -> bool:
    """Whether the current transaction has recorded events that wait to be handled."""
    return bool(_pending.get())


@contextmanager
def atomic() -> Iterator[None]:
    """Open a transaction whose events are handled in order, before it ends. Handlers may record more."""
    pending: deque[Hashable] = deque()
    token = _pending.set(pending)
    try:
        with transaction.atomic():
            yield
            while pending:
                event = pending.popleft()
                _handlers[type(event)](event)
    finally:
        _pending.reset(token)
