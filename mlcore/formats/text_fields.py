"""Choosing which of a shape's fields holds its text, in tools whose users name the fields."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any

from mlcore.formats import parsing
from mlcore.messages import InputError
from mlcore.messages import gettext as _

_TEXT = re.compile(
    r"(ocr[ _-]?)?(text|txt|transcri(pt|ption|be))s?([ _-]?(content|value))?|utf8_string|content|ocr"
    r"|(文本|文字)(内容)?|内容|转写|转录|识别结果",
    re.IGNORECASE,
)
_NOT_TEXT = re.compile(
    r"(?<![a-z])(lang|language|lng|locale|script|note|comment|remark|id|type|kind|class|category|font|colou?r"
    r"|orientation|direction|quality|score|confidence|annotator|translation|pinyin"
    r"|legibility|illegible|illegibility|ignore|difficult|occluded)s?(?![a-z])"
    r"|语言|语种|备注|注释|类型|类别|字体|颜色|方向|翻译|拼音",
    re.IGNORECASE,
)


@lru_cache(1024)
def is_named_as_text(name: str) -> bool:
    return bool(_TEXT.fullmatch(name.strip()))


class AmbiguousField(InputError):
    """More than one field could hold the texts."""


class TextFields:
    """The fields of a file's shapes that could hold their texts."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self._differ = False

    def observe(self, values: Mapping[str, Any]) -> None:
        """Record one shape's fields."""
        self.names.update(values)
        if len(values) > 1 and not self._differ:
            texts = {str(value) for name, value in values.items() if value and is_named_as_text(name)}
            self._differ = len(texts - {parsing.UNDEFINED}) > 1

    def choose(self, asked: str, typed: Collection[str], others: Iterable[str] = ()) -> tuple[str, ...]:
        """Return the fields to read: the one asked for, those named like a text, or else the only candidate.

        `typed` are those known to take typed text. `others` are read only if they are asked for.
        """
        if asked:
            return _asked_for(asked, self.names.union(others))
        named = sorted(filter(is_named_as_text, self.names))
        if named and not self._differ:
            return tuple(named)
        possible = named or sorted(name for name in self.names if not _NOT_TEXT.search(name))
        if len(possible) > 1 or not all(name in typed for name in possible):
            raise ambiguous_field_error(possible)
        return tuple(possible)


def _asked_for(asked: str, names: set[str]) -> tuple[str, ...]:
    found = sorted(name for name in names if name.strip().casefold() == asked.strip().casefold())
    if names and not found:
        raise InputError(
            _('it has no field called "%(name)s". It has: %(names)s')
            % {"name": asked, "names": _listed(sorted(names))}
        )
    return tuple(found)


def text_in(values: Mapping[str, Any], chosen: tuple[str, ...]) -> Any:
    for name in chosen:
        if (text := values.get(name)) not in (None, "", parsing.UNDEFINED):
            return text
    return None


def ambiguous_field_error(names: Iterable[str]) -> AmbiguousField:
    return AmbiguousField(
        _(
            "it isn't clear which field holds the text (%(names)s). Name it with --text-field, or under "
            '"Transcription field" in the browser.'
        )
        % {"names": _listed(names)}
    )


def no_text_error() -> InputError:
    return InputError(
        _(
            'no annotation has a text, and no category is called "text". If a field holds the text, name it '
            'with --text-field, or under "Transcription field" in the browser.'
        )
    )


def _listed(names: Iterable[str]) -> str:
    return ", ".join(name[:50] for name in list(names)[:10])
