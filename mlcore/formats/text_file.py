"""Streaming a label file as text, with its encoding detected and checked."""

import codecs
import io
import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

from mlcore.formats import garbled
from mlcore.io.encodings import detect_encoding
from mlcore.messages import InputError
from mlcore.messages import gettext as _

SAMPLE_BYTES = 2**16

NumberedLine = tuple[int, str]
"""A line's number in the file, and its stripped text."""


class EncodingError(InputError):
    guessed = ""
    """The codec that detection chose, unless the user named one."""


def codec_named(name: str) -> str:
    """The Python codec for an encoding that a person has named."""
    try:
        "".encode(codec := codecs.lookup(name.strip()).name)
        b"\0\0\0\0".decode(codec, "replace")
    except (LookupError, ValueError):
        raise InputError(
            _('There is no encoding called "%(name)s". Try utf-8, gbk, big5 or utf-16.') % {"name": name}
        ) from None
    # What Windows saves under these names has a few more characters than the standards.
    return {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}.get(codec, codec)


def _euro(error: UnicodeError) -> tuple[str, int]:
    """Decode the euro sign of Windows' GBK, which Python's codec lacks."""
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding == "gb18030" and error.object[error.start] == 0x80:
        return "€", error.start + 1
    raise error


codecs.register_error("streetscribe.euro", _euro)


class TextFile:
    def __init__(self, file: IO[bytes], named: str = "", *, any_text: bool = False) -> None:
        """Detect the encoding unless it is `named`.

        Text that looks garbled is refused, unless `any_text` is set.
        """
        self._file = file
        self._errors = "streetscribe.euro" if named else "strict"
        sample = self._sample()
        self.encoding = codec_named(named) if named else detect_encoding(sample) or "utf-8"
        self.is_ascii = sample.isascii() and not self.encoding.startswith("utf-16")
        self.guessed_gbk = self.could_be_gbk = False
        if named or any_text or self.is_ascii:
            return
        if part := garbled.find_misdecoded(text := sample.decode(self.encoding, "ignore"), self.encoding):
            raise self._misread(part)
        self.guessed_gbk = self.encoding == "gb18030"
        self.could_be_gbk = self.encoding == "utf-8" and garbled.could_be_gbk(text)

    @contextmanager
    def opened(self) -> Iterator[IO[str]]:
        """Open the file as text, from its start."""
        try:
            with self._wrapped(self.encoding, self._errors) as text:
                yield text
        except UnicodeError:
            raise self._undecodable() from None

    def lines(self) -> Generator[NumberedLine]:
        """Yield the non-blank lines, without the byte order marks that concatenating files leaves."""
        with self.opened() as text:
            for number, line in enumerate(text, start=1):
                if bare := line.lstrip("\ufeff").strip():
                    yield number, bare

    def _sample(self) -> bytes:
        """Return a sample from the first block that is not ASCII, which may be far into a large file."""
        self._file.seek(0)
        first = self._file.read(SAMPLE_BYTES)
        blocks = iter(partial(self._file.read, SAMPLE_BYTES), b"")
        found = next((block for block in blocks if not block.isascii()), first) if first.isascii() else first
        return found + next(blocks, b"")

    @contextmanager
    def _wrapped(self, encoding: str, errors: str) -> Iterator[IO[str]]:
        self._file.seek(0)
        text = io.TextIOWrapper(self._file, encoding, errors)
        try:
            yield text
        finally:
            # Otherwise the wrapper would close the file.
            if not self._file.closed:
                text.detach()

    def _find(self, encoding: str, pattern: str) -> dict[str, object] | None:
        """Return the position of the pattern's first match, with undecodable bytes read as U+FFFD."""
        with self._wrapped(encoding, "replace") as text:
            line, column = 1, 0
            for piece in iter(partial(text.readline, SAMPLE_BYTES), ""):
                if found := re.search(pattern, piece):
                    return {
                        "encoding": display_name(encoding),
                        "line": line,
                        "column": column + found.start() + 1,
                    }
                line, column = (line + 1, 0) if piece.endswith("\n") else (line, column + len(piece))
        return None

    def _undecodable(self) -> InputError:
        return self._encoding_error(
            self._describe_bad_byte(self.encoding)
            or _("it is not %(encoding)s") % {"encoding": display_name(self.encoding)}
        )

    def _misread(self, part: str) -> InputError:
        place = self._find(self.encoding, re.escape(part[0])) or {
            "encoding": display_name(self.encoding),
            "line": 1,
        }
        message = _('read as %(encoding)s, line %(line)d has "%(text)s", which can\'t be right')
        return self._encoding_error(message % (place | {"text": part[:20]}))

    def _describe_bad_byte(self, encoding: str) -> str:
        try:
            place = self._find(encoding, "\ufffd")
        except UnicodeError:  # UTF-16 without its byte order mark
            return ""
        return _("it is not %(encoding)s at line %(line)d, column %(column)d") % place if place else ""

    def _encoding_error(self, cause: str) -> InputError:
        """Build the error.

        One bad byte keeps UTF-8 from being detected, so the message also says where it is.
        """
        as_utf8 = (
            self._describe_bad_byte("utf-8")
            if self.encoding == "gb18030" and self._errors == "strict"
            else ""
        )
        guessed = self.encoding if self._errors == "strict" else ""
        return encoding_error("; ".join(filter(None, (cause, as_utf8))), guessed)


def encoding_error(cause: str, guessed: str = "") -> EncodingError:
    advice = _('Save it as UTF-8, or name its encoding with --encoding, or under "Encoding" in the browser.')
    error = EncodingError(f"{cause}. {advice}")
    error.guessed = guessed
    return error


def display_name(codec: str) -> str:
    """Return the encoding's common name, such as GBK for gb18030."""
    names = {
        "gb18030": "GBK",
        "cp950": "Big5",
        "utf-8-sig": "UTF-8",
        "utf-16-le": "UTF-16",
        "utf-16-be": "UTF-16",
    }
    return names.get(codec, codec.upper())
