"""The signs that a model has learnt by heart, in a second recogniser that may read nothing else.

Learning a logo's odd lettering tips close calls on other signs. So that recogniser's reading only counts
where it spells one of its signs, and all other lines are read as if it didn't exist.
"""

from collections.abc import Iterable

from mlcore.text import canonical_form, is_ideograph

MIN_ROW_LETTERS = 2


class LearntSigns:
    def __init__(self, names: Iterable[str]) -> None:
        """The names are in canonical form."""
        self._names = frozenset(names)
        self._lengths = {len(name) for name in self._names}
        self._rows = {
            row
            for name in self._names
            for cut in range(len(name))
            for row in (name[:cut], name[cut:])
            if len(row) >= MIN_ROW_LETTERS
        }

    def __contains__(self, line: str) -> bool:
        """Whether the line holds a name, or is the first or the last row of one, beside any Latin logo."""
        text = canonical_form(line)
        if not self._rows.isdisjoint((text, "".join(filter(is_ideograph, text)))):
            return True
        stretches = (text[start : start + length] for length in self._lengths for start in range(len(text)))
        return not self._names.isdisjoint(stretches)
