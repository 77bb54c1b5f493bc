"""Finding the names that a data set spells in two ways."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from rapidfuzz.distance import Hamming

from mlcore.text import is_ideograph

USUAL = 3
"""A name is the usual one if it occurs at least so often, and so many times as often as its near miss."""
MIN_IDEOGRAPHS, MIN_LETTERS = 4, 8
"""Shorter names differ in one character by chance."""
MAX_RIVALS = 50


def variants(counts: Mapping[str, int], folded: Mapping[str, str]) -> dict[str, str]:
    """Map each rarer spelling to the usual one. `counts` are of texts, and `folded` has their search forms.

    Two texts are spellings of one name if they differ only in width, script form, spaces or punctuation, or
    if a rare one is a single character away from a frequent one. Case alone is no difference, and two
    numbers are never one name.
    """
    usual: dict[str, str] = {}
    totals, found = Counter[str](), {}
    for text in sorted(counts, key=counts.__getitem__, reverse=True):
        if len(form := folded[text]) < 2 or form.isdigit():
            continue
        totals[form] += counts[text]
        if (first := usual.setdefault(form, text)) is not text and first.casefold() != text.casefold():
            found[text] = first
    misses = dict(_near_misses(totals))
    return found | {text: usual[misses[form]] for text, form in folded.items() if form in misses}


def _near_misses(totals: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Yield each rare name with a frequent one that differs in one character, and so shares a half."""
    by_half: dict[tuple[int, int, str], list[str]] = defaultdict(list)
    for name in sorted(
        (name for name, count in totals.items() if count >= USUAL), key=lambda name: -totals[name]
    ):
        if len(name) >= (MIN_IDEOGRAPHS if any(map(is_ideograph, name)) else MIN_LETTERS):
            for key in _halves(name):
                by_half[key].append(name)
    lengths = {length for length, _side, _half in by_half}
    for name, count in totals.items():
        if len(name) in lengths:
            rivals = (rival for key in _halves(name) for rival in by_half.get(key, ())[:MAX_RIVALS])
            for rival in rivals:
                if totals[rival] >= USUAL * count and _is_slip(name, rival):
                    yield name, rival
                    break


def _halves(name: str) -> tuple[tuple[int, int, str], ...]:
    middle = len(name) // 2
    return (len(name), 0, name[:middle]), (len(name), 1, name[middle:])


def _is_slip(name: str, rival: str) -> bool:
    """Whether they differ in one character, other than by a numeral, as branches and floors do."""
    if Hamming.distance(name, rival, score_cutoff=1) != 1:
        return False
    return not all(
        map(str.isnumeric, next(pair for pair in zip(name, rival, strict=True) if pair[0] != pair[1]))
    )
