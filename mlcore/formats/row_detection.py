"""Telling the layout of a file's rows from all of them and, where they leave doubt, from its neighbours.

Almost any row can be read as ICDAR 2015, with the other layouts' columns as part of its text. So each row is
counted for the other layouts that it fits, and ICDAR 2015 is what remains.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto

from mlcore.formats import row_formats, rows
from mlcore.formats.file_labels import RowFormat
from mlcore.formats.neighbours import Tally
from mlcore.formats.row_formats import MoreNumbers
from mlcore.messages import InputError
from mlcore.messages import gettext as _


class Rows(Enum):
    """Kinds of row that a tally counts."""

    BOXES = auto()
    QUADS = auto()
    """Those that start with eight numbers."""
    TEXTS = auto()
    """Quads that go on with something other than "###"."""
    COMMAS = auto()
    """Texts with a comma, which may part two columns."""
    POLYGONS = auto()
    MAYBE_POLYGONS = auto()
    BY_CVAT = auto()
    """With fractions and a quoted text."""


class Fit(Enum):
    """How strongly a row speaks for a layout. A tally counts each pair of layout and fit."""

    POSSIBLE = auto()
    DOUBTFUL = auto()
    """Enough to refuse the file, but never to decide."""
    LIKELY = auto()
    """Two such rows decide."""
    SURE = auto()


_SCRIPTS = frozenset(
    "arabic bangla chinese hindi japanese korean latin symbols mixed none null "
    "english french german italian cyrillic devanagari thai zh ch cn en ja ko 中文 英文".split()
)
_BY_CVAT = re.compile(r'-?\d+\.\d+[ ,].*"')
_AMOUNT = re.compile(r"\D?[1-9]\d{0,2}(,\d{3})+(?![\d,]).*")
_LEAST_COMMAS = 3


def _mlt_fit(text: str) -> Fit | None:
    if not (match := row_formats.SCRIPT.fullmatch(text)):
        return None
    script, rest = match.groups()
    if script.casefold() in _SCRIPTS:
        return Fit.LIKELY if rest.isascii() and rest != rows.ILLEGIBLE else Fit.SURE
    if not re.fullmatch(r"[A-Za-z_-]{2,20}", script):
        return None
    return (
        Fit.DOUBTFUL if rest == rows.ILLEGIBLE or (script.islower() and not rest.isascii()) else Fit.POSSIBLE
    )


def _rctw_fit(text: str) -> Fit | None:
    """Some copies have lost their quotes. A digit after the comma could be part of a price."""
    if not (match := row_formats.DIFFICULT.fullmatch(text)):
        return None
    flag, rest = match.groups()
    if rest[:1].isdigit():
        return Fit.DOUBTFUL if flag == "0" else Fit.POSSIBLE
    return Fit.SURE if flag == "0" or rest == rows.ILLEGIBLE or rest.startswith('"') else Fit.LIKELY


def _scored_fit(text: str) -> Fit | None:
    """Two decimals could be a price."""
    if not (match := row_formats.SCORED.fullmatch(text)):
        return None
    if len(match[2] or match[3]) <= len("0.99"):
        return Fit.DOUBTFUL
    return Fit.SURE if "," in text else Fit.LIKELY


def _quoted_fit(text: str) -> Fit | None:
    return Fit.LIKELY if row_formats.QUOTED.fullmatch(text) else None


_COLUMNS: dict[RowFormat, Callable[[str], Fit | None]] = {
    RowFormat.RCTW: _rctw_fit,
    RowFormat.MLT: _mlt_fit,
    RowFormat.SCORED: _scored_fit,
    RowFormat.POLYGON: _quoted_fit,
}


def tally_of(lines: Iterable[str]) -> Tally:
    return Counter(kind for line in lines for kind in _kinds(line))


def _kinds(row: str) -> Iterator[Rows | tuple[RowFormat, Fit]]:
    if by_cvat := bool(_BY_CVAT.fullmatch(row)):
        yield Rows.BY_CVAT
    if row_formats.TOTAL_TEXT_START.match(row) or row_formats.MARKED.fullmatch(row):
        yield Rows.POLYGONS
    elif row_formats.BOX.fullmatch(row):
        yield Rows.BOXES
    elif quad := row_formats.QUAD.fullmatch(row):
        yield Rows.QUADS
        if (text := (quad[2] or "").strip()) not in rows.NO_TEXT:
            yield Rows.TEXTS
            if "," in text:
                yield from _comma_kinds(row, text)
            for layout, fit_of in _COLUMNS.items():
                if fit := fit_of(text):
                    yield layout, Fit.SURE if by_cvat and layout is RowFormat.POLYGON else fit


def _comma_kinds(row: str, text: str) -> Iterator[Rows]:
    if not _AMOUNT.fullmatch(text):
        yield Rows.COMMAS
    if (pairs := row_formats.PAIRS.fullmatch(row)) and len(numbers := row_formats.numbers_in(pairs[1])) > 8:
        more = row_formats.more_numbers(numbers)
        if more is MoreNumbers.POINTS or row_formats.QUOTED.fullmatch(pairs[2]) or pairs[2] == rows.ILLEGIBLE:
            yield Rows.POLYGONS
        elif more is MoreNumbers.EITHER and not _AMOUNT.fullmatch(text):
            yield Rows.MAYBE_POLYGONS


def has_rows(tally: Tally) -> bool:
    return bool(tally[Rows.BOXES] or tally[Rows.QUADS] or tally[Rows.POLYGONS])


def layout_of(own: Tally, of_folder: Callable[[], Tally]) -> RowFormat:
    """The folder's tally is asked for only if the file's own leaves doubt."""
    if shown := next((layout for layout in _COLUMNS if _shows(own, layout)), None):
        return shown
    if own[Rows.BOXES] and _fitting(own, RowFormat.POLYGON):
        return RowFormat.POLYGON
    if own[Rows.BOXES] > own[Rows.QUADS]:
        return RowFormat.ICDAR2013
    rivals = [layout for layout in _COLUMNS if _may_be(own, layout)]
    all_commas = 0 < own[Rows.COMMAS] == own[Rows.TEXTS]
    if not rivals and not all_commas:
        return RowFormat.ICDAR2015
    folder = of_folder()
    if shown := next((layout for layout in rivals if _shows(folder, layout)), None):
        return shown
    if doubts := [layout for layout in rivals if _stays_possible(own, folder, layout)]:
        raise _ambiguous(doubts)
    if _LEAST_COMMAS <= folder[Rows.COMMAS] == folder[Rows.TEXTS]:
        raise _ambiguous(rivals or [RowFormat.MLT])
    return RowFormat.ICDAR2015


def _fitting(tally: Tally, layout: RowFormat) -> int:
    return sum(tally[layout, fit] for fit in Fit)


def _is_majority(tally: Tally, layout: RowFormat) -> bool:
    return 2 * _fitting(tally, layout) > tally[Rows.TEXTS]


def _shows(tally: Tally, layout: RowFormat) -> bool:
    """Most rows decide, so that a broken one doesn't. But a set of polygons may be mostly quads."""
    if layout is RowFormat.POLYGON and tally[Rows.POLYGONS]:
        return True
    return _is_majority(tally, layout) and (tally[layout, Fit.SURE] > 0 or tally[layout, Fit.LIKELY] > 1)


def _may_be(own: Tally, layout: RowFormat) -> bool:
    if layout is RowFormat.POLYGON and own[Rows.MAYBE_POLYGONS]:
        return True
    return _is_majority(own, layout) or 2 * own[layout, Fit.SURE] >= own[Rows.TEXTS] > 0


def _stays_possible(own: Tally, folder: Tally, layout: RowFormat) -> bool:
    """Whether the folder has too few plain rows to say that this file's only look like the layout."""
    if layout is RowFormat.POLYGON and own[Rows.MAYBE_POLYGONS]:
        return 2 * folder[Rows.MAYBE_POLYGONS] >= folder[Rows.QUADS]
    hinted = _fitting(own, layout) > own[layout, Fit.POSSIBLE]
    return hinted and (_is_majority(folder, layout) or folder[layout, Fit.SURE] > 0)


def _ambiguous(layouts: list[RowFormat]) -> InputError:
    return InputError(
        _(
            "its rows can be read in more than one way (%(formats)s). Say which with --rows, or under "
            '"Row format" in the browser.'
        )
        % {"formats": ", ".join([RowFormat.ICDAR2015, *layouts])}
    )
