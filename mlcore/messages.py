"""Errors meant for people, in their language."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def translate_with(translator: Callable[[str], str]) -> None:
    """Let the application supply its catalogue; until it does, messages are in English."""
    global _translate
    _translate = translator


def gettext(message: str) -> str:
    return _translate(message)


class InputError(Exception):
    """Something that a person can put right. The text is one line and names the cause."""
