"""Detecting the column layout of an ICDAR-style file from its rows, and if need be from its folder's.

Almost any row can be read as ICDAR 2015, with the other layouts' columns as part of its text. So each row is
counted for the other layouts that it fits, and ICDAR 2015 is what remains.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto

from mlcore.formats import icdar_rows, parsing
from mlcore.formats.file_labels import RowFormat
from mlcore.formats.folder_stats import Tally
from mlcore.formats.icdar_rows import TrailingNumbers
from mlcore.messages import InputError
from mlcore.messages import gettext as _


class RowKind(Enum):
    """Kinds of row that a tally counts."""

    BOXES = auto()
    QUADS = auto()
    """Rows that start with eight numbers."""
    TEXTS = auto()
    """Quads that are followed by a text other than "###"."""
    COMMAS = auto()
    """Texts with a comma, which may separate two columns."""
    POLYGONS = auto()
    MAYBE_POLYGONS = auto()
    BY_CVAT = auto()
    """Rows with fractional coordinates and a quoted text, as CVAT writes them."""


class Evidence(Enum):
    """How strongly a row suggests a layout. A tally counts each pair of layout and evidence."""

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


def _mlt_fit(text: str) -> Evidence | None:
    if not (match := icdar_rows.SCRIPT.fullmatch(text)):
        return None
    script, rest = match.groups()
    if script.casefold() in _SCRIPTS:
        return Evidence.LIKELY if rest.isascii() and rest != parsing.ILLEGIBLE else Evidence.SURE
    if not re.fullmatch(r"[A-Za-z_-]{2,20}", script):
        return None
    return (
        Evidence.DOUBTFUL
        if rest == parsing.ILLEGIBLE or (script.islower() and not rest.isascii())
        else Evidence.POSSIBLE
    )


def _rctw_fit(text: str) -> Evidence | None:
    """Rate the text as RCTW's `difficult,"text"`.

    Quotes may be missing, and a digit may be part of a price.
    """
    if not (match := icdar_rows.DIFFICULT.fullmatch(text)):
        return None
    flag, rest = match.groups()
    if rest[:1].isdigit():
        return Evidence.DOUBTFUL if flag == "0" else Evidence.POSSIBLE
    return (
        Evidence.SURE if flag == "0" or rest == parsing.ILLEGIBLE or rest.startswith('"') else Evidence.LIKELY
    )


def _scored_fit(text: str) -> Evidence | None:
    """Rate the text as having a score column. A number with two decimals may be a price instead."""
    if not (match := icdar_rows.SCORED.fullmatch(text)):
        return None
    if len(match[2] or match[3]) <= len("0.99"):
        return Evidence.DOUBTFUL
    return Evidence.SURE if "," in text else Evidence.LIKELY


def _quoted_fit(text: str) -> Evidence | None:
    return Evidence.LIKELY if icdar_rows.QUOTED.fullmatch(text) else None


_COLUMNS: dict[RowFormat, Callable[[str], Evidence | None]] = {
    RowFormat.RCTW: _rctw_fit,
    RowFormat.MLT: _mlt_fit,
    RowFormat.SCORED: _scored_fit,
    RowFormat.POLYGON: _quoted_fit,
}


def count_row_kinds(lines: Iterable[str]) -> Tally:
    return Counter(kind for line in lines for kind in _kinds(line))


def _kinds(row: str) -> Iterator[RowKind | tuple[RowFormat, Evidence]]:
    if by_cvat := bool(_BY_CVAT.fullmatch(row)):
        yield RowKind.BY_CVAT
    if icdar_rows.TOTAL_TEXT_START.match(row) or icdar_rows.MARKED.fullmatch(row):
        yield RowKind.POLYGONS
    elif icdar_rows.BOX.fullmatch(row):
        yield RowKind.BOXES
    elif quad := icdar_rows.QUAD.fullmatch(row):
        yield RowKind.QUADS
        if (text := (quad[2] or "").strip()) not in parsing.NO_TEXT:
            yield RowKind.TEXTS
            if "," in text:
                yield from _comma_kinds(row, text)
            for layout, fit_of in _COLUMNS.items():
                if fit := fit_of(text):
                    yield layout, Evidence.SURE if by_cvat and layout is RowFormat.POLYGON else fit


def _comma_kinds(row: str, text: str) -> Iterator[RowKind]:
    if not _AMOUNT.fullmatch(text):
        yield RowKind.COMMAS
    if (pairs := icdar_rows.PAIRS.fullmatch(row)) and len(numbers := icdar_rows.numbers_in(pairs[1])) > 8:
        more = icdar_rows.classify_trailing_numbers(numbers)
        if (
            more is TrailingNumbers.POINTS
            or icdar_rows.QUOTED.fullmatch(pairs[2])
            or pairs[2] == parsing.ILLEGIBLE
        ):
            yield RowKind.POLYGONS
        elif more is TrailingNumbers.EITHER and not _AMOUNT.fullmatch(text):
            yield RowKind.MAYBE_POLYGONS


def has_rows(tally: Tally) -> bool:
    return bool(tally[RowKind.BOXES] or tally[RowKind.QUADS] or tally[RowKind.POLYGONS])


def detect_layout(own: Tally, of_folder: Callable[[], Tally]) -> RowFormat:
    """Return a file's layout from its row counts.

    The folder's counts are used only if those are ambiguous.
    """
    if shown := next((layout for layout in _COLUMNS if _is_confirmed(own, layout)), None):
        return shown
    if own[RowKind.BOXES] and _count_fitting(own, RowFormat.POLYGON):
        return RowFormat.POLYGON
    if own[RowKind.BOXES] > own[RowKind.QUADS]:
        return RowFormat.ICDAR2013
    rivals = [layout for layout in _COLUMNS if _is_candidate(own, layout)]
    all_commas = 0 < own[RowKind.COMMAS] == own[RowKind.TEXTS]
    if not rivals and not all_commas:
        return RowFormat.ICDAR2015
    folder = of_folder()
    if shown := next((layout for layout in rivals if _is_confirmed(folder, layout)), None):
        return shown
    if doubts := [layout for layout in rivals if _stays_possible(own, folder, layout)]:
        raise _ambiguous(doubts)
    if _LEAST_COMMAS <= folder[RowKind.COMMAS] == folder[RowKind.TEXTS]:
        raise _ambiguous(rivals or [RowFormat.MLT])
    return RowFormat.ICDAR2015


def _count_fitting(tally: Tally, layout: RowFormat) -> int:
    return sum(tally[layout, fit] for fit in Evidence)


def _is_majority(tally: Tally, layout: RowFormat) -> bool:
    return 2 * _count_fitting(tally, layout) > tally[RowKind.TEXTS]


def _is_confirmed(tally: Tally, layout: RowFormat) -> bool:
    """Whether the counts establish the layout. A majority of rows decides, but one polygon is enough."""
    if layout is RowFormat.POLYGON and tally[RowKind.POLYGONS]:
        return True
    return _is_majority(tally, layout) and (
        tally[layout, Evidence.SURE] > 0 or tally[layout, Evidence.LIKELY] > 1
    )


def _is_candidate(own: Tally, layout: RowFormat) -> bool:
    if layout is RowFormat.POLYGON and own[RowKind.MAYBE_POLYGONS]:
        return True
    return _is_majority(own, layout) or 2 * own[layout, Evidence.SURE] >= own[RowKind.TEXTS] > 0


def _stays_possible(own: Tally, folder: Tally, layout: RowFormat) -> bool:
    """Whether the layout remains plausible, because the folder has too few plain rows to rule it out."""
    if layout is RowFormat.POLYGON and own[RowKind.MAYBE_POLYGONS]:
        return 2 * folder[RowKind.MAYBE_POLYGONS] >= folder[RowKind.QUADS]
    hinted = _count_fitting(own, layout) > own[layout, Evidence.POSSIBLE]
    return hinted and (_is_majority(folder, layout) or folder[layout, Evidence.SURE] > 0)


def _ambiguous(layouts: list[RowFormat]) -> InputError:
    return InputError(
        _(
            "its rows can be read in more than one way (%(formats)s). Say which with --rows, or under "
            '"Row format" in the browser.'
        )
        % {"formats": ", ".join([RowFormat.ICDAR2015, *layouts])}
    )
