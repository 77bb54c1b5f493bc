"""Computing active time from moments of input. Times are milliseconds on one clock."""

from collections.abc import Iterable

Span = tuple[int, int]

IDLE_GAP = 60_000


def active_spans(moments: Iterable[int], window: Span) -> list[Span]:
    """Return the spans between moments that are at most the idle gap apart, clipped to the window."""
    runs: list[Span] = []
    for moment in sorted(moments):
        if runs and moment - runs[-1][1] <= IDLE_GAP:
            runs[-1] = (runs[-1][0], moment)
        else:
            runs.append((moment, moment))
    cut = ((max(start, window[0]), min(end, window[1])) for start, end in runs)
    return [(start, end) for start, end in cut if start < end]


def without(spans: Iterable[Span], credited: Iterable[Span]) -> list[Span]:
    """Subtract the time already credited from ordered spans."""
    taken = sorted(credited, reverse=True)
    left = []
    for start, end in spans:
        while taken and taken[-1][0] < end:
            left.append((start, taken[-1][0]))
            start = max(start, taken[-1][1])
            if taken[-1][1] > end:
                break
            taken.pop()
        left.append((start, end))
    return [(start, end) for start, end in left if start < end]
