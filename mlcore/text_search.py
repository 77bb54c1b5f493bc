"""Finding and replacing a part of a line's text: folded, exactly, or by a regular expression."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from unicodedata import normalize

import numpy as np
import regex
from numpy.typing import NDArray

from mlcore.batching import batches
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.text import canonical_form

SEARCH_SECONDS, LINE_SECONDS = 5.0, 0.25
"""The time that a regular expression gets for one search, and for one line."""
MAX_REPEATS = 10**5
"""Of the product of a pattern's counts, since the compiler writes repeats out."""

Span = tuple[int, int]


class SearchMode(StrEnum):
    FOLDED = "folded"
    EXACT = "exact"
    REGEX = "regex"


class _SearchForms(dict[int, str]):
    def __missing__(self, code: int) -> str:
        return self.setdefault(code, canonical_form(chr(code)))


_SEARCH_FORMS = _SearchForms()


def search_form(text: str) -> str:
    """Fold case, width and script form, and keep only letters and digits.

    Each character is folded alone, so a part of a text folds to a part of its search form.
    """
    return text.translate(_SEARCH_FORMS)


class TextSearch:
    """One search. Raises an InputError for a bad regular expression, or once that has used up its time."""

    def __init__(self, wanted: str, mode: str) -> None:
        self.needle = "" if mode == SearchMode.REGEX else search_form(wanted)
        """What the search form of every matching text contains."""
        self.is_folded = mode == SearchMode.FOLDED and bool(self.needle)
        """Whether it looks in search forms. A search for spaces or punctuation alone can't."""
        self._wanted = self.needle if self.is_folded else wanted
        self._is_regex = mode == SearchMode.REGEX
        self._pattern = _compiled(wanted) if self._is_regex else regex.compile(regex.escape(self._wanted))
        self._seconds_left = SEARCH_SECONDS
        kept = [at for at, character in enumerate(wanted) if search_form(character)]
        self._ends = (wanted[: kept[0]], wanted[kept[-1] + 1 :]) if self.is_folded else ("", "")
        """The spaces and punctuation at its ends, which a folded search doesn't look for."""

    def matching(self, joined: str, separator: str) -> NDArray[np.bool_]:
        """Return which texts match. Each ends with the separator, and if `is_folded`, is a search form."""
        if not self._is_regex:
            return _containing(joined, separator, self._wanted)
        search, found = partial(self._pattern.search, timeout=LINE_SECONDS), list[bool]()
        for batch in batches(joined.split(separator)[:-1], 40):
            with self._timed():
                found += map(bool, map(search, batch))
        return np.array(found, np.bool_)

    def spans(self, text: str) -> list[Span]:
        """Return where the matches are in a text, in characters."""
        if not self.is_folded:
            with self._timed():
                return [match.span() for match in self._pattern.finditer(text, timeout=LINE_SECONDS)]
        sources = [at for at, character in enumerate(text) for _each in search_form(character)]
        spans: list[Span] = []
        for match in self._pattern.finditer(search_form(text)):
            # One character may fold to several, each of which can begin a match.
            if not spans or sources[match.start()] >= spans[-1][1]:
                spans.append((sources[match.start()], sources[match.end() - 1] + 1))
        return spans

    def replaced(self, text: str, replacement: str) -> str:
        r"""Replace every match. Only after a regular expression does `\1` stand for a group."""
        if not self._is_regex:
            parts, done = list[str](), 0
            for start, end in self._with_ends(text):
                if start >= done:
                    parts += [text[done:start], replacement]
                    done = end
            return "".join(parts) + text[done:]
        with self._timed():
            try:
                return self._pattern.sub(replacement, text, timeout=LINE_SECONDS)
            except (regex.error, IndexError) as error:
                raise InputError(_("The replacement is not valid: %(cause)s.") % {"cause": error}) from None

    def _with_ends(self, text: str) -> Iterator[Span]:
        """Yield the matches that have the search's own ends, in either width, with those ends."""
        before, after = self._ends
        for start, end in self.spans(text):
            first, last = start - len(before), end + len(after)
            found = text[max(first, 0) : start], text[end:last]
            if all(
                normalize("NFKC", one) == normalize("NFKC", own)
                for one, own in zip(found, self._ends, strict=True)
            ):
                yield first, last

    @contextmanager
    def _timed(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            if self._is_regex and self._seconds_left <= 0:
                raise TimeoutError
            yield
        except (TimeoutError, MemoryError):
            raise InputError(
                _("The regular expression takes too long. Make it simpler, or set more filters.")
            ) from None
        self._seconds_left -= time.monotonic() - began


def _containing(joined: str, separator: str, wanted: str) -> NDArray[np.bool_]:
    """Search all the texts as one array, which spares making a string of each."""
    codes = np.frombuffer(joined.encode("utf-32-le"), "<u4")
    ends = np.flatnonzero(codes == ord(separator))
    starts = np.flatnonzero(codes[: max(len(codes) - len(wanted), 0)] == ord(wanted[0]))
    for offset, character in enumerate(wanted[1:], start=1):
        starts = starts[codes[starts + offset] == ord(character)]
    found = np.zeros(len(ends), np.bool_)
    found[np.searchsorted(ends, starts)] = separator not in wanted
    return found


def _compiled(pattern: str) -> regex.Pattern[str]:
    counts = regex.findall(r"\{\s*(\d+)", pattern)
    try:
        if math.prod(max(int(count), 1) for count in counts) > MAX_REPEATS:
            raise regex.error(_("its counts of repeats are too large"))
        return regex.compile(pattern)
    except (regex.error, RecursionError, ValueError, KeyError) as error:
        raise InputError(_("The regular expression is not valid: %(cause)s.") % {"cause": error}) from None
