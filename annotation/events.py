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
        _handlers[kind] = handler
        return handler

    return register


def record(event: Hashable) -> None:
    """An event that equals one still waiting is handled once."""
    if (pending := _pending.get(None)) is None:
        raise RuntimeError(f"{event} was recorded outside events.atomic().")
    if event not in pending:
        pending.append(event)


def handle_pending() -> None:
    """Handle the events recorded so far, for code that depends on their consequences."""
    pending = _pending.get()
    while pending:
        event = pending.popleft()
        _handlers[type(event)](event)


@contextmanager
def atomic() -> Iterator[None]:
    """A transaction whose events are handled in order, before it ends. Handlers may record more."""
    token = _pending.set(deque())
    try:
        with transaction.atomic():
            yield
            handle_pending()
    finally:
        _pending.reset(token)
