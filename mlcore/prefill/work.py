"""A keystroke-level estimate of the seconds that it takes to turn suggestions into the true label.

It ranks one pre-fill against another. The times are estimates, and no measurement of people.
"""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from mlcore import crops
from mlcore.geometry import ious, to_shapely
from mlcore.illegible import rough_cover
from mlcore.metrics import MIN_IOU
from mlcore.regions import Region
from mlcore.text import fold

COMMAND = 1.6
"""Pointing at a line and pressing a key, which deletes it, flags it or picks another reading."""
GLANCE = 0.5
READING = {True: 0.25, False: 0.08}
TYPING = {True: 1.5, False: 0.4}
"""For one character, by whether it is a wide one, which needs an input method."""
MARKING = 2.9
"""Dragging a box over illegible text."""
STROKING = 5.0
"""A stroke along a missed line, with the mean cost of mending what that finds."""


def seconds_to_correct(truth: Sequence[Region], offered: Sequence[Region]) -> float:
    overlaps = ious(*(to_shapely([line.points for line in lines]) for lines in (truth, offered)))
    seconds, missed, extra = sum(map(_checking, offered)), [], dict(enumerate(offered))
    for true, row in zip(truth, overlaps, strict=True):
        if row.max(initial=0) > MIN_IOU:
            seconds += _mending(extra.pop(found := int(row.argmax())), true)
            overlaps[:, found] = 0
        else:
            missed.append(true)
    unreadable = [line for line in truth if line.illegible]
    cover = rough_cover(
        [line.points for line in unreadable], [line.points for line in extra.values() if line.illegible]
    )
    seconds += COMMAND * (len(extra) - sum(cover.justified))
    covered = {line for line, is_covered in zip(unreadable, cover.covered, strict=True) if is_covered}
    return seconds + sum(
        MARKING if line.illegible else STROKING + _checking(line) for line in missed if line not in covered
    )


def _checking(line: Region) -> float:
    return GLANCE + sum(READING[crops.is_wide(character)] for character in fold(line.text))


def _mending(offered: Region, true: Region) -> float:
    if true.illegible:
        return 0 if offered.illegible else COMMAND
    text, wanted = fold(offered.text), fold(true.text)
    if text == wanted:
        return 0
    if wanted in map(fold, offered.alternatives):
        return COMMAND
    typed = (wanted[edit.dest_pos] for edit in Levenshtein.editops(text, wanted) if edit.tag != "delete")
    return COMMAND + sum(TYPING[crops.is_wide(character)] for character in typed)
