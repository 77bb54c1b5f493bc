"""Generated signs to pretrain on."""

from collections.abc import Iterable, Sequence
from itertools import islice

from mlcore import fonts
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.synth import signs
from mlcore.synth.wording import Vocabulary, words_of
from mlcore.training.samples import Sample

COUNT = 1_000_000
MAX_WORDS = 200_000
"""Of the labels and of a word list, so many each are drawn from."""
SCRAMBLED = 0.5


def vocabulary_of(*sources: Iterable[str]) -> Vocabulary:
    """Of the texts' words, those that a font at hand can draw."""
    drawable = [fonts.characters(face) for face in fonts.installed()]
    words = [word for texts in sources for word in islice(words_of(texts), MAX_WORDS)]
    kept = {word for word in set(words) if any(characters.issuperset(word) for characters in drawable)}
    if not kept:
        raise InputError(
            _("No installed font has the characters of these labels. Install one, or don't pretrain.")
        )
    return Vocabulary((word for word in words if word in kept), SCRAMBLED)


class GeneratedSigns(Sequence[Sample]):
    """Each is drawn when it is asked for."""

    def __init__(self, vocabulary: Vocabulary, side: int) -> None:
        self._style = signs.Style(side, 3 * side // 4, vocabulary, fonts.installed())

    def __len__(self) -> int:
        return COUNT

    def __getitem__(self, index: int) -> Sample:  # type: ignore[override]
        # Small seeds are left to the demo and the benchmarks, whose signs training must not have seen.
        sign = signs.generate(2**32 + index, self._style)
        return Sample(lambda: sign.pixels, sign.lines)
