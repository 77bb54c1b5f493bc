"""The decoder's classes."""

from collections.abc import Iterable, Sequence

from mlcore.text import is_writable

END = 0
"""Closes a text, and is given to the decoder before its first character."""
BLANK = 1
"""Stands in for a character that is unknown or withheld. It is never read."""
SPECIAL = 2
MAX_LENGTH = 32
"""One character for each of the encoder's frames."""


class Vocabulary:
    def __init__(self, characters: Sequence[str]) -> None:
        self.characters = ("", "", *characters)
        self._classes = {character: index for index, character in enumerate(characters, SPECIAL)}

    def encode(self, text: str) -> list[int]:
        return [self._classes.get(character, BLANK) for character in " ".join(text.split())]

    def missing(self, texts: Iterable[str]) -> str:
        """Return the characters of the texts that have no class, in code point order."""
        used = {character for text in texts for character in text}
        return "".join(
            sorted(
                filter(is_writable, {" " if one.isspace() else one for one in used} - self._classes.keys())
            )
        )
