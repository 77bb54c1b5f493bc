"""A keyword's distance to a line: what its best CTC alignment costs beside the free reading.

This takes the place of the paper's equation 1, and needs no training. Frames before and after the
keyword are free, so it is also found inside a longer line.
"""

import math
import unicodedata
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mlcore.networks.encoded_image import Alignment
from mlcore.networks.ppocr.alphabet import Alphabet, Frames
from mlcore.text import fold

FLOOR = 1e-7
"""The least probability of any character, also of one that the recogniser lacks."""


class KeywordAligner:
    """Aligns one keyword to lines, accepting any variant form of each of its letters and digits."""

    def __init__(self, keyword: str, alphabet: Alphabet) -> None:
        self.keyword = keyword
        self._alphabet = alphabet
        self._letters = [letter for letter in unicodedata.normalize("NFKC", keyword) if fold(letter)]
        self._forms = [alphabet.forms(letter) for letter in self._letters]

    def align(self, frames: Frames, best: NDArray[np.intp], max_distance: float) -> Iterator[Alignment]:
        """Each place where the keyword is no further than `max_distance`, the nearest first."""
        if not 0 < len(self._letters) <= len(frames):
            return
        free = frames[np.arange(len(best)), best]
        # A mean over the letters would let one wrong character hide in a long keyword.
        scale = math.sqrt(len(self._letters))
        letters = np.stack([_cost(frames, forms, free) for forms in self._forms], axis=1)
        if letters.min(axis=0).sum() > max_distance * scale:
            return
        gaps = _cost(frames, self._alphabet.silent, free)
        repeats = np.array([a == b for a, b in zip(self._forms[1:], self._forms, strict=False)], dtype=bool)
        written = np.flatnonzero(~np.isin(best, self._alphabet.silent))
        while True:
            cost, places = viterbi(letters, gaps, repeats)
            if cost > max_distance * scale:
                return
            start, end = _span(places, written, best)
            yield Alignment(self.keyword, cost / scale, start, end, self._same_form(frames, places))
            letters[places[0] : places[-1] + 1] = gaps[places[0] : places[-1] + 1] = np.inf
            letters[int(start * len(best)) : int(end * len(best))] = np.inf

    def _same_form(self, frames: Frames, places: list[int]) -> bool:
        seen = (
            self._alphabet.characters[forms[int(frames[place, forms].argmax())]] if forms else ""
            for place, forms in zip(places, self._forms, strict=True)
        )
        return "".join(seen) == "".join(filter(fold, self.keyword))


def viterbi(
    letters: NDArray[np.float64], gaps: NDArray[np.float64], repeats: NDArray[np.bool_]
) -> tuple[float, list[int]]:
    """Find the cheapest CTC path over any run of frames. Return its cost, and a frame for each letter.

    `letters` is frames x letters and `gaps` has the blank's cost per frame. `repeats` says for each
    letter after the first whether it equals the one before, so that a blank must part them.
    """
    count, states = len(letters), 2 * letters.shape[1] - 1
    costs = np.empty((count, states))
    costs[:, 0::2], costs[:, 1::2] = letters, gaps[:, None]
    leap = np.full(states, np.inf)
    leap[2::2] = np.where(repeats, np.inf, 0)
    # Two columns come before the states; the second is "not begun", which is always free.
    totals = np.full((count + 1, states + 2), np.inf)
    totals[:, 1] = 0
    for frame, before in enumerate(totals[:-1]):
        totals[frame + 1, 2:] = costs[frame] + np.minimum(
            np.minimum(before[2:], before[1:-1]), before[:-2] + leap
        )
    frame, state = int(totals[1:, -1].argmin()), states - 1
    total = float(totals[frame + 1, -1])
    places = [0] * letters.shape[1]
    while state >= 0 and math.isfinite(total):
        if state % 2 == 0:
            places[state // 2] = frame
        before = totals[frame]
        state -= int(np.argmin([before[state + 2], before[state + 1], before[state] + leap[state]]))
        frame -= 1
    return total, places


def _cost(frames: Frames, classes: list[int], free: NDArray[np.float32]) -> NDArray[np.float64]:
    probability = np.maximum(frames[:, classes].sum(axis=1, dtype=np.float64), FLOOR)
    return np.asarray(np.maximum(np.log(free / probability), 0))


def _span(places: list[int], written: NDArray[np.intp], best: NDArray[np.intp]) -> tuple[float, float]:
    """The keyword's share of the line: up to its ends, or towards the next character if there is one."""
    first, last = places[0], places[-1]
    pitch = (last - first) / (len(places) - 1) if len(places) > 1 else len(best)
    # A character may hold several frames, and its later ones are no neighbour.
    changes = np.flatnonzero(best[last:] != best[last])
    earlier = written[written < first]
    later = written[written >= last + changes[0]] if len(changes) else written[:0]
    start = first + 0.5 - min((first - earlier[-1]) / 2, 0.7 * pitch) if len(earlier) else 0
    end = last + 0.5 + min((later[0] - last) / 2, 0.7 * pitch) if len(later) else len(best)
    return float(start / len(best)), float(end / len(best))
