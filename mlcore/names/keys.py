"""The form in which names are compared: letters and digits, with width, case and traditional forms folded.

Unlike `canonical_form`, it folds each character alone, so a part of a name folds as it does in the whole.
"""

import sys
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mlcore.text import fold, is_writable, simplify

Codes = NDArray[np.uint32]
"""Code points."""

_NOT_YET_FOLDED, _DROPPED = 0, 1
_folded = np.zeros(sys.maxunicode + 1, np.uint32)


def codes_of(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def text_of(codes: Codes) -> str:
    return codes.astype(np.uint32, copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def fold_codes(codes: Codes) -> Codes:
    """Fold each code point. One that is no letter or digit becomes 0."""
    if len(new := codes[_folded[codes] == _NOT_YET_FOLDED]):
        new = np.flatnonzero(np.bincount(new)).astype(np.uint32)
        forms = simplify("\n".join(fold(chr(code))[:1] for code in new.tolist())).split("\n")
        _folded[new] = [ord(form[0]) if form else _DROPPED for form in forms]
    folded = _folded[codes]
    folded[folded == _DROPPED] = 0
    return folded


def letters_of(name: str) -> Codes:
    """Return the name's letters and digits as it spells them, one for each character of its key."""
    codes = codes_of(unicodedata.normalize("NFKC", name))
    return codes[fold_codes(codes) > 0]


def key_of(name: str) -> str:
    return text_of(fold_codes(letters_of(name)))


def keys_of(names: Sequence[str]) -> list[str]:
    """Return the keys of many names at once. No name may hold a line break."""
    codes = codes_of(unicodedata.normalize("NFKC", "\n".join(names)))
    folded = fold_codes(codes)
    folded[codes == ord("\n")] = ord("\n")
    return text_of(folded[folded > 0]).split("\n") if names else []


def tidied(name: str) -> str:
    """Return the name on one line, with single spaces and without characters that can't be seen."""
    if not name.isprintable():
        name = "".join(each for each in " ".join(name.split()) if is_writable(each))
    return " ".join(name.split())
