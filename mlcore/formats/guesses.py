"""Checking what was guessed about each label file against the other files of its folder.

A short file can look right under a wrong guess. Its neighbours, which the same tool saved, then give it away.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import TypeVar

from mlcore.formats import text_fields
from mlcore.formats.text_file import EncodingError, encoding_error
from mlcore.messages import InputError
from mlcore.messages import gettext as _

Key = TypeVar("Key")

REFUSED_SHARE = 1 / 3
"""If so many of the files that share a guess were refused for it, it is wrong for the others too."""
LEAST_FILES, MOST_CLASSES, LEAST_REPEATS = 3, 10, 2.5
"""In so many files, so few distinct labels that each come so often are class names, not signs' texts."""


@dataclass(slots=True)
class Guesses:
    """What a file's reading rests on, where the user has named nothing."""

    gbk: bool = False
    utf8_or_gbk: bool = False
    """It was read as UTF-8, and its bytes are common characters in GBK too."""
    labels_as_text: Counter[str] = field(default_factory=Counter)
    """The LabelMe labels that were taken for texts."""


def refuted(files: Mapping[Key, tuple[PurePath, Guesses | InputError]]) -> Iterator[tuple[Key, InputError]]:
    """Yield the files whose guesses their folder speaks against, each with the error to refuse it with."""
    folders: dict[PurePath, dict[Key, Guesses | InputError]] = defaultdict(dict)
    for key, (name, outcome) in files.items():
        folders[name.parent][key] = outcome
    for folder in folders.values():
        read = {key: one for key, one in folder.items() if isinstance(one, Guesses)}
        errors = [one for one in folder.values() if isinstance(one, InputError)]
        for keys, error in (_wrong_encoding(read, errors), _class_names(read, errors)):
            yield from ((key, InputError(f"{files[key][0].as_posix()}: {error}")) for key in keys)


def _wrong_encoding(read: Mapping[Key, Guesses], errors: list[InputError]) -> tuple[list[Key], InputError]:
    in_gbk = [key for key, guesses in read.items() if guesses.gbk]
    not_gbk = sum(isinstance(error, EncodingError) and error.guessed == "gb18030" for error in errors)
    keys = [key for key, guesses in read.items() if guesses.utf8_or_gbk and (in_gbk or not_gbk)]
    if _are_many(not_gbk, len(in_gbk)):
        keys += in_gbk
    return keys, encoding_error(_("the files beside it put its encoding in doubt"))


def _class_names(read: Mapping[Key, Guesses], errors: list[InputError]) -> tuple[list[Key], InputError]:
    keys = [key for key, guesses in read.items() if guesses.labels_as_text]
    labels = Counter(label for key in keys for label in read[key].labels_as_text.elements())
    repeated = len(keys) >= LEAST_FILES and len(labels) <= min(MOST_CLASSES, labels.total() / LEAST_REPEATS)
    unclear = sum(isinstance(error, text_fields.AmbiguousField) for error in errors)
    wrong = repeated or _are_many(unclear, len(keys))
    return keys if wrong else [], text_fields.ambiguous_field_error(("label", "description"))


def _are_many(refused: int, read: int) -> bool:
    return refused > 0 and refused >= REFUSED_SHARE * (refused + read)
