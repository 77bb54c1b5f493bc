"""The glyph index: a folder of arrays that are memory-mapped, so that processes share them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from string import ascii_letters, digits

import numpy as np
from numpy.typing import NDArray

from mlcore import fonts
from mlcore.glyphs import ink, pyramids
from mlcore.glyphs.ink import Ink
from mlcore.glyphs.pyramids import Bytes, VocabularyTree
from mlcore.glyphs.shape_contexts import contour_of
from mlcore.text import is_ideograph

FORMAT = 1
"""Raise it whenever a stored pyramid would come out otherwise. Indexes are then built anew."""
IDEOGRAPHS = frozenset(map(chr, range(0x4E00, 0x9FA6)))
LATIN = frozenset(ascii_letters + digits)
SYSTEM_CHINESE, SYSTEM_LATIN = 4, 8
"""The most fonts that are taken from the system, which may have hundreds."""
LEAST_IDEOGRAPHS = 2500
EMBOLDEN_PIXELS = {fonts.SANS: 2, fonts.SERIF: 1}
"""Signs are bolder than these fonts, so their glyphs are also indexed thickened by this many pixels."""
VOCABULARY_SAMPLE = 800

Repertoire = dict[Path, frozenset[str]]


class ShapeIndex:
    def __init__(self, folder: Path) -> None:
        self.texts: NDArray[np.str_] = np.load(folder / "texts.npy")
        self.pyramids: Bytes = np.load(folder / "pyramids.npy", mmap_mode="r")
        self._inks = np.load(folder / "inks.npy", mmap_mode="r")
        self.vocabulary = VocabularyTree(np.load(folder / "axes.npy"), np.load(folder / "leaves.npy"))

    def ink_of(self, entry: int) -> Ink:
        return ink.unpacked(self._inks[entry])

    def pyramid(self, shape: Ink) -> Bytes:
        return _pyramid(shape, self.vocabulary)


def write(folder: Path, glyphs: Iterable[tuple[str, Ink]], watch: Callable[[float], object] = id) -> int:
    """Build an index of the glyphs in the folder, and return its number of entries."""
    texts, inks = zip(*((text, ink.packed(shape)) for text, shape in glyphs), strict=True)
    sample = inks[:: max(len(inks) // VOCABULARY_SAMPLE, 1)]
    vocabulary = VocabularyTree.fit([contour_of(ink.unpacked(bits)) for bits in sample])
    rows = []
    for number, bits in enumerate(inks):
        rows.append(_pyramid(ink.unpacked(bits), vocabulary))
        watch(number / len(inks))
    arrays = {
        "texts": texts,
        "inks": inks,
        "pyramids": rows,
        "axes": vocabulary.axes,
        "leaves": vocabulary.leaves,
    }
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", np.array(array))
    return len(texts)


def choose_repertoire(added: Sequence[Path] = ()) -> Repertoire:
    """Choose the fonts and characters to index: the bundled fonts, a few of the system's, and the added ones.

    Only the added fonts and the bundled sans contribute rare ideographs.
    """
    system = [
        path for path in fonts.installed() if path not in fonts.BUNDLED and fonts.characters(path) >= LATIN
    ]
    chinese = [path for path in system if len(fonts.characters(path) & IDEOGRAPHS) >= LEAST_IDEOGRAPHS]
    latin = [path for path in system if path not in chinese]
    # Spread out, since neighbours are weights of one family.
    some = [
        path
        for paths, most in ((chinese, SYSTEM_CHINESE), (latin, SYSTEM_LATIN))
        for path in paths[:: len(paths) // most + 1]
    ]
    usual = {path: fonts.characters(path) & (IDEOGRAPHS | LATIN) for path in (*fonts.BUNDLED, *some)}
    return usual | {path: indexable_characters(path) for path in (fonts.SANS, *added)}


def indexable_characters(font: Path) -> frozenset[str]:
    return frozenset(
        each for each in fonts.characters(font) if each in LATIN or each == "〇" or is_ideograph(each)
    )


def render_glyphs(repertoire: Repertoire) -> Iterator[tuple[str, Ink]]:
    """Render each character in each font, skipping blank or damaged glyphs and unusable fonts."""
    for path, characters in repertoire.items():
        try:
            font = ink.load_font(path)
        except OSError:
            continue
        for character in sorted(characters):
            if (shape := ink.render_glyph(font, character)) is not None:
                yield character, shape
                if (
                    path in EMBOLDEN_PIXELS
                    and character in IDEOGRAPHS
                    and (bold := ink.embolden(shape, EMBOLDEN_PIXELS[path])) is not None
                ):
                    yield character, bold


def _pyramid(shape: Ink, vocabulary: VocabularyTree) -> Bytes:
    return np.concatenate([pyramids.uniform(shape), vocabulary.pyramid(contour_of(shape))])
