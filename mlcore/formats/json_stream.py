"""Reading a JSON document of any size in little memory.

Python's own parser reads each value that fits in a window, since labelling tools write what only it
takes, such as NaN. A larger list or object is walked here, and its members are kept on disk.
"""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from mlcore.formats.disk_collections import DiskDict, DiskList, ValueStore
from mlcore.messages import InputError
from mlcore.messages import gettext as _

WINDOW = 2**21
"""The largest value, in characters, that is parsed in memory."""
MAX_DEPTH = 8
"""The deepest nesting of lists and objects that are each larger than the window."""
LISTS = (list, DiskList)
OBJECTS = (dict, DiskDict)
"""What a list or an object of a document may be, for `isinstance`."""

_SPACE = re.compile(r"[ \t\n\r\ufeff]*")


class MalformedJSON(InputError):
    """The text is not JSON."""

    def __init__(self, line: int, column: int) -> None:
        super().__init__(
            _("it is not valid JSON: line %(line)d, column %(column)d") % {"line": line, "column": column}
        )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a dict, and refuse a key that repeats with another value: it would drop an image's labels."""
    if len(merged := dict(pairs)) < len(pairs):
        for key, value in pairs:
            _refuse_conflict(key, merged[key], value)
    return merged


def _refuse_conflict(key: str, first: Any, second: Any) -> None:
    if first is not second and first != second:
        raise InputError(_('"%(key)s" appears twice, with different values.') % {"key": key})


_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=_without_repeats)


def loads(text: str) -> Any:
    """Parse JSON that is already in memory, such as one row of a file."""
    try:
        return _DECODER.decode(text)
    except RecursionError:
        raise _too_deep() from None


def load(text: IO[str]) -> Any:
    """Parse a JSON document, keeping its large lists and objects on disk."""
    parser = _Parser(text)
    document = parser.value(0)
    if parser.peek():
        raise parser.malformed()
    return document


def _too_deep() -> InputError:
    return InputError(_("it is nested too deeply"))


class _Parser:
    def __init__(self, text: IO[str]) -> None:
        self._text, self._store = text, ValueStore()
        self._buffer, self._at, self._ended = "", 0, False
        self._line, self._column = 1, 0
        """Position of the buffer's start in the file."""

    def peek(self) -> str:
        """Return the next character that is not whitespace, with a full window buffered after it."""
        while True:
            self._at = _SPACE.match(self._buffer, self._at).end()  # type: ignore[union-attr]
            if self._ended or len(self._buffer) - self._at >= WINDOW:
                return self._buffer[self._at : self._at + 1]
            self._line, self._column = self._place(self._at)
            more = self._text.read(2 * WINDOW)
            self._buffer, self._at, self._ended = self._buffer[self._at :] + more, 0, len(more) < 2 * WINDOW

    def value(self, depth: int) -> Any:
        first = self.peek()
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._buffer, self._at)
                return value
            except RecursionError:
                raise _too_deep() from None
            except json.JSONDecodeError as error:
                if not self._ended and first in "[{":
                    return self._container(first, depth)
                if self._ended or first != '"':
                    raise self.malformed(error.pos) from None
            # A text may be longer than the window: LabelMe keeps the photo itself in one.
            more = self._text.read(len(self._buffer))
            self._buffer, self._ended = self._buffer + more, not more

    def malformed(self, at: int | None = None) -> MalformedJSON:
        line, column = self._place(self._at if at is None else at)
        return MalformedJSON(line, column + 1)

    def _container(self, opening: str, depth: int) -> DiskList | DiskDict[Any]:
        if depth == MAX_DEPTH:
            raise _too_deep()
        if opening == "[":
            items = DiskList(self._store)
            for _member in self._members("]"):
                items.append(self.value(depth + 1))
            return items
        fields: DiskDict[Any] = DiskDict(self._store)
        for _member in self._members("}"):
            if self.peek() != '"':
                raise self.malformed()
            key = self.value(depth + 1)
            self._expect(":")
            value = self.value(depth + 1)
            if key in fields:
                _refuse_conflict(key, fields[key], value)
            fields[key] = value
        return fields

    def _members(self, closing: str) -> Iterator[None]:
        """Yield once before each member of the list or object that opens here."""
        self._at += 1
        if self.peek() != closing:
            yield
            while self.peek() != closing:
                self._expect(",")
                yield
        self._at += 1

    def _expect(self, character: str) -> None:
        if self.peek() != character:
            raise self.malformed()
        self._at += 1

    def _place(self, at: int) -> tuple[int, int]:
        last = self._buffer.rfind("\n", 0, at)
        return self._line + self._buffer.count("\n", 0, at), self._column + at if last < 0 else at - last - 1
