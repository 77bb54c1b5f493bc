"""Translatable messages, and the error that users see."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def translate_with(translator: Callable[[str], str]) -> None:
    """Let the application supply its catalogue; until it does, messages are in English."""
    global _translate
    _translate = translator


def gettext(message: str) -> str:
    return _translate(message)


class InputError(Exception):
    """An error that the user can correct. Its message is one line and names the cause."""
