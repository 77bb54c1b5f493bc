"""Neighbouring words as one line to read.

Trained on single words alone, a recogniser forgets the space, and with it goes the only sign that the
detector has put two words in one box.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from mlcore import crops
from mlcore.regions import Points, as_points

MAX_GAP = 1.0
MAX_STEP = 0.35
"""How far one word's start may lie beyond the other's end, and beside it, in their thickness."""
MAX_TURN_DEGREES = 45


def phrases(words: Sequence[tuple[Points, str]]) -> Iterator[tuple[Points, str]]:
    """The track and text of each two that follow one another. Chinese has no spaces, and is left out."""
    spaced = [(*crops.edges(track), text) for track, text in words if not any(map(crops.is_wide, text))]
    if not spaced:
        return
    starts = np.array([(top[0], bottom[0]) for top, bottom, _text in spaced])
    headings = np.array([crops.directions(top + bottom)[0] for top, bottom, _text in spaced])
    for index, (top, bottom, text) in enumerate(spaced):
        end, ahead = np.array([top[-1], bottom[-1]]), crops.directions(top + bottom)[-1]
        leaps = (starts - end) / max(float(np.hypot(*(end[0] - end[1]))), 1e-3)
        gaps, steps = (leaps @ ahead).mean(axis=1), np.abs(leaps @ (-ahead[1], ahead[0])).max(axis=1)
        in_line = headings @ ahead > np.cos(np.radians(MAX_TURN_DEGREES))
        for other in np.flatnonzero((gaps > -MAX_STEP) & (gaps < MAX_GAP) & (steps < MAX_STEP) & in_line):
            if other != index:
                next_top, next_bottom, next_text = spaced[other]
                upper, lower = (end + starts[other]) / 2
                ring = [*top[:-1], upper, *next_top[1:], *next_bottom[:0:-1], lower, *bottom[-2::-1]]
                yield as_points(ring), f"{text} {next_text}"
