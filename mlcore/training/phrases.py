"""Joining neighbouring words into phrases, as extra lines to train on.

Trained on single words alone, a recogniser forgets the space, and with it goes the only sign that the
detector has put two words in one box.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from mlcore import crops
from mlcore.regions import Points

MAX_GAP = 1.0
MAX_STEP = 0.35
"""How far one word's start may lie beyond the other's end, and beside it, in their thickness."""
MAX_TURN_DEGREES = 45


def phrases(words: Sequence[tuple[Points, str]]) -> Iterator[tuple[Points, str]]:
    """Yield the track and text of each pair of consecutive words. Chinese has no spaces, and is left out."""
    spaced = [
        (*crops.edges(track), text, track) for track, text in words if not any(map(crops.is_wide, text))
    ]
    if not spaced:
        return
    starts = np.array([(top[0], bottom[0]) for top, bottom, *_rest in spaced])
    headings = np.array([crops.tangents(top + bottom)[0] for top, bottom, *_rest in spaced])
    for index, (top, bottom, text, track) in enumerate(spaced):
        end, ahead = np.array([top[-1], bottom[-1]]), crops.tangents(top + bottom)[-1]
        leaps = (starts - end) / max(float(np.hypot(*(end[0] - end[1]))), 1e-3)
        gaps, steps = (leaps @ ahead).mean(axis=1), np.abs(leaps @ (-ahead[1], ahead[0])).max(axis=1)
        in_line = headings @ ahead > np.cos(np.radians(MAX_TURN_DEGREES))
        for other in np.flatnonzero((gaps > -MAX_STEP) & (gaps < MAX_GAP) & (steps < MAX_STEP) & in_line):
            if other != index:
                yield crops.join_tracks(track, spaced[other][3]), f"{text} {spaced[other][2]}"
