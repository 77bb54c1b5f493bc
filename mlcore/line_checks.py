"""Checks that find likely slips in a label's lines, without a model.

The editor runs the same checks as a person types. `tests/mlcore/line_check_cases.json` keeps the two alike.
"""

from collections.abc import Sequence
from enum import IntFlag, auto
from functools import lru_cache

import numpy as np
import regex
from scipy.spatial import KDTree

from mlcore import crops
from mlcore.regions import Region

MAX_CROWDING = 2.5
"""How many times longer than its box a text may look. About one line in a hundred of MTWI exceeds it."""
MIN_SHARED = 0.7
"""Of each of two doubled boxes, the share that lies in the other."""
CHARACTER_SETS = {
    "": r"\p{L}\p{M}\p{N}\p{P}\p{S}\u200c\u200d",
    "chinese": r"\p{Script=Han}\p{P}\p{S}!-~\uff01-\uff5e",
    "ascii": "!-~",
    "listed": "",
}

_FULL_WIDTH, _HALF_WIDTH = "[０-９Ａ-Ｚａ-ｚ]", "[0-9A-Za-z]"
_MIXED_WIDTH = regex.compile(
    rf"^(?=.*{_FULL_WIDTH}).*{_HALF_WIDTH}|（[^（）()]*\)|\([^（）()]*）", regex.DOTALL
)
_STRAY_SPACE = regex.compile(r"^ | $|  |[^\S ]|\p{Script=Han} \p{Script=Han}")
_LETTER_IN_NUMBER = regex.compile(
    r"(?<![0-9A-Za-z])(?=[OoIl]*[0-9])(?=[0-9]*[OoIl])[0-9OoIl]{3,}(?![0-9A-Za-z])"
)


class LineCheck(IntFlag):
    OUTSIDE_SET = auto()
    MIXED_WIDTH = auto()
    STRAY_SPACE = auto()
    LETTER_IN_NUMBER = auto()
    TOO_LONG = auto()
    DOUBLED = auto()


def check_lines(lines: Sequence[Region], character_set: str, characters: str) -> list[int]:
    """Return each line's `LineCheck` flags. A keyword is a line without points."""
    outside = _outside(character_set, characters)
    flags = [
        0
        if line.illegible
        else (outside.search(line.text) is not None) * LineCheck.OUTSIDE_SET.value
        + (not line.text.isascii() and _MIXED_WIDTH.search(line.text) is not None)
        * LineCheck.MIXED_WIDTH.value
        + (_STRAY_SPACE.search(line.text) is not None) * LineCheck.STRAY_SPACE.value
        + (_LETTER_IN_NUMBER.search(line.text) is not None) * LineCheck.LETTER_IN_NUMBER.value
        + _is_too_long(line) * LineCheck.TOO_LONG.value
        for line in lines
    ]
    if len(lines) > 1 and lines[0].points:
        for at in _doubled(lines):
            flags[at] |= LineCheck.DOUBLED.value
    return flags


@lru_cache(16)
def _outside(character_set: str, characters: str) -> regex.Pattern[str]:
    """Return the pattern of a character that is neither in the set nor listed."""
    listed = "".join(f"\\U{ord(character):08x}" for character in sorted(set(characters)))
    return regex.compile(rf"[^\s{CHARACTER_SETS[character_set]}{listed}]|\ufffd")


def _is_too_long(line: Region) -> bool:
    if not line.points or len(line.text) <= MAX_CROWDING:
        return False
    short, long = sorted(crops.extent(line.points if len(line.points) == 4 else crops.track_of(line)))
    room = MAX_CROWDING * long / max(short, 1)
    return len(line.text) > room and crops.natural_aspect(line.text) > room


def _doubled(lines: Sequence[Region]) -> list[int]:
    """Return the positions of the lines whose upright bounds nearly coincide with another's."""
    bounds = np.array(
        [(min(xs), min(ys), max(xs), max(ys)) for xs, ys in (zip(*one.points, strict=True) for one in lines)]
    )
    _distances, nearest = KDTree(bounds).query(bounds, k=2)
    others = bounds[np.where(nearest[:, 0] == np.arange(len(lines)), nearest[:, 1], nearest[:, 0])]
    shared = (np.minimum(bounds, others)[:, 2:] - np.maximum(bounds, others)[:, :2]).clip(0).prod(axis=1)
    larger = np.maximum(*((each[:, 2:] - each[:, :2]).prod(axis=1) for each in (bounds, others)))
    apart = np.hypot(*((bounds - others)[:, :2] + (bounds - others)[:, 2:]).T) / 2
    # Slanted lines that lie side by side have much the same bounds, but their centres are a thickness apart.
    return [
        at
        for at in np.flatnonzero(shared > MIN_SHARED * larger).tolist()
        if apart[at] < min(crops.extent(lines[at].points)) / 2
    ]
