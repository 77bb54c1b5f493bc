"""Generated signs to pretrain on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from mlcore import fonts
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.synth import signs
from mlcore.synth.text_sources import WordSampler, words_of
from mlcore.training.samples import Sample

COUNT = 1_000_000
LABELS_WORDS = 50_000
"""The most words that are taken from the labels, the full ones first."""
SCRAMBLED = 0.5


def word_sampler(labels: Iterable[str], word_list: str) -> WordSampler:
    """Build a sampler of the words that an installed font can render. Raise if those are under half."""
    drawable = [fonts.characters(face) for face in fonts.installed()]
    words = Counter(chain(islice(words_of(labels), LABELS_WORDS), words_of([word_list])))
    kept = Counter({word: n for word, n in words.items() if any(one.issuperset(word) for one in drawable)})
    if not kept or 2 * kept.total() < words.total():
        raise InputError(
            _("No installed font has most of the words, such as %(word)s. Add one, or don't pretrain.")
            % {"word": next(iter(words - kept), "")}
        )
    return WordSampler(kept, SCRAMBLED)


class GeneratedSigns(Sequence[Sample]):
    """A sequence of generated signs, each rendered on demand."""

    def __init__(self, vocabulary: WordSampler, side: int) -> None:
        self._style = signs.Style(side, 3 * side // 4, vocabulary, fonts.installed())

    def __len__(self) -> int:
        return COUNT

    def __getitem__(self, index: int) -> Sample:  # type: ignore[override]
        # Small seeds are left to the demo and the benchmarks, whose signs training must not have seen.
        sign = signs.generate(2**32 + index, self._style)
        return Sample(lambda: sign.pixels, sign.lines)
