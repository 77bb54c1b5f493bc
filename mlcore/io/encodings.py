"""Detecting the encoding of text files with chardet."""

import chardet

CANDIDATE_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030")
"""GB18030 includes GBK. Big5 is not here, since a short file in GBK would often be taken for it."""


def detect_encoding(data: bytes) -> str | None:
    """Return the name of a Python codec, or None if the bytes are not text."""
    return chardet.detect(
        data, include_encodings=CANDIDATE_ENCODINGS, no_match_encoding="gb18030", compat_names=False
    )["encoding"]


def decode_leniently(data: bytes) -> str:
    """Decode names or word lists, replacing undecodable bytes with U+FFFD."""
    return data.decode(detect_encoding(data) or "utf-8", errors="replace")
