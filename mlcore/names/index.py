"""An index of names: sorted keys, a suffix array and a trie, in arrays that processes can memory-map."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mlcore.names.keys import Codes, codes_of, keys_of, text_of

MAX_NAMES = 1_000_000
MAX_LENGTH = 100
"""The most characters that a name may have."""

_GRAM = 3
"""Suffixes are sorted by this many characters, which fit into 64 bits."""
_MOST_PLACES = 50_000
"""A text that occurs more often than this is ranked among this many of its places."""

Numbers = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class NameIndex:
    """Names in the order of their keys. An entry is a name's position; its spellings share a key."""

    texts: NDArray[np.uint8]
    """The names in UTF-8, each followed by a line break."""
    text_starts: Numbers
    keys: Codes
    """The keys, each followed by a 0."""
    key_starts: Numbers
    uses: Numbers
    """How often each name occurs, where that is known: in how many photos, or as how many branches."""
    suffixes: Numbers
    alphabet: Codes
    """The characters of the keys, in order."""
    node_letters: Numbers
    """For each node of the trie, in breadth-first order from the root, its position in `alphabet`."""
    node_entries: Numbers
    """The first entry whose key ends at the node, or -1."""
    first_children: Numbers

    @classmethod
    def of(cls, names: Iterable[str], uses: Mapping[str, int] | None = None) -> Self:
        """Index names that are `tidied`. Those without a letter or a digit are left out."""
        texts = sorted(set(names))
        keys = keys_of(texts)
        order = sorted((at for at, key in enumerate(keys) if key), key=keys.__getitem__)
        texts, keys = [texts[at] for at in order], [keys[at] for at in order]
        encoded = np.frombuffer("\n".join([*texts, ""]).encode(), np.uint8)
        codes = codes_of("\0".join([*keys, ""]))
        key_starts = _starts(codes, 0)
        counts = np.array([uses.get(text, 0) for text in texts] if uses else np.zeros(len(texts)), np.int32)
        return cls(
            encoded,
            _starts(encoded, ord("\n")),
            codes,
            key_starts,
            counts,
            _suffix_array(codes),
            *_trie(codes, key_starts),
        )

    @classmethod
    def file_names(cls) -> list[str]:
        """Return the files of a stored index. Projects keep their lists in them, so they may not change."""
        return [f"{one.name}.npy" for one in fields(cls)]

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*(np.asarray(np.load(folder / name, mmap_mode="r")) for name in cls.file_names()))

    def save(self, folder: Path) -> None:
        for name in self.file_names():
            np.save(folder / name, getattr(self, Path(name).stem))

    def __len__(self) -> int:
        return len(self.uses)

    def names(self) -> list[str]:
        return self.texts.tobytes().decode().split("\n")[:-1]

    def name(self, entry: int) -> str:
        return self.texts[self.text_starts[entry] : self.text_starts[entry + 1] - 1].tobytes().decode()

    def key(self, entry: int) -> str:
        return text_of(self.keys[self.key_starts[entry] : self.key_starts[entry + 1] - 1])

    def spellings(self, key: str) -> range:
        """Return the entries that have this key."""
        entries = range(len(self))
        return entries[bisect_left(entries, key, key=self.key) : bisect_right(entries, key, key=self.key)]

    def starting_with(self, key: str, limit: int) -> list[int]:
        """Return the entries whose keys begin with this one: the most used, and then the shortest."""
        entries = range(len(self))
        first = bisect_left(entries, key, key=self.key)
        end = bisect_right(entries, key, first, key=lambda entry: self.key(entry)[: len(key)])
        return self._best(np.arange(first, end), limit)

    def containing(self, key: str, limit: int) -> list[int]:
        """Return the entries whose keys hold this one after their start, ranked as by `starting_with`."""
        if not key:
            return []
        grams = {at: self._places(key[at : at + _GRAM]) for at in range(0, len(key), _GRAM)}
        rarest = min(grams, key=lambda at: len(grams[at]))
        places = grams[rarest][grams[rarest] >= rarest] - rarest
        if len(key) > _GRAM:
            for at, code in enumerate(codes_of(key)):
                places = places[self.keys.take(places + at, mode="clip") == code]
        places = np.sort(places[:_MOST_PLACES])
        entries = np.searchsorted(self.key_starts, places, "right") - 1
        entries = entries[np.diff(entries, prepend=-1) > 0]
        starts = self.key_starts[entries]
        elsewhere = np.zeros(len(entries), bool)
        for at, code in enumerate(codes_of(key)):
            elsewhere |= self.keys[starts + at] != code
        return self._best(entries[elsewhere], limit)

    def _places(self, gram: str) -> Numbers:
        def start_of(place: int) -> str:
            return text_of(self.keys[place : place + len(gram)])

        first = bisect_left(self.suffixes, gram, key=start_of)
        return self.suffixes[first : bisect_right(self.suffixes, gram, first, key=start_of)]

    def _best(self, entries: NDArray[np.intp], limit: int) -> list[int]:
        lengths = np.minimum(self.key_starts[entries + 1] - self.key_starts[entries], 255)
        ranks = (lengths - 256 * self.uses[entries].astype(np.int64)) * 2**24 + entries
        if len(ranks) > limit:
            ranks = np.partition(ranks, limit)[:limit]
        return [rank % 2**24 for rank in sorted(ranks.tolist())]


def _starts(joined: NDArray[np.uint8] | Codes, separator: int) -> Numbers:
    return np.concatenate([[0], np.flatnonzero(joined == separator) + 1]).astype(np.int32)


def _suffix_array(codes: Codes) -> Numbers:
    grams = np.zeros(len(codes), np.uint64)
    for at in range(_GRAM):
        grams <<= np.uint64(21)
        grams[: max(len(codes) - at, 0)] |= codes[at:]
    return np.argsort(grams)[np.count_nonzero(codes == 0) :].astype(np.int32)


def _trie(codes: Codes, starts: Numbers) -> tuple[Codes, Numbers, Numbers, Numbers]:
    """Build the trie one depth at a time. Since the keys are sorted, a node's children are neighbours."""
    alphabet = (np.flatnonzero(np.bincount(codes)[1:]) + 1).astype(np.uint32)
    entries = np.arange(len(starts) - 1, dtype=np.int32)
    nodes = np.zeros(len(entries), np.int32)
    root = np.full(1, -1, np.int32)
    letters, ending, parents, count, depth = [root], [root], [root], 1, 0
    while len(entries):
        here = codes[starts[entries] + depth].astype(np.int32)
        is_new = (np.diff(nodes, prepend=-1) != 0) | (np.diff(here, prepend=0) != 0)
        goes_on = codes[starts[entries] + depth + 1] != 0
        letters.append(np.searchsorted(alphabet, here[is_new]).astype(np.int32))
        ending.append(np.where(goes_on, -1, entries)[is_new])
        parents.append(nodes[is_new])
        nodes = (count - 1 + np.cumsum(is_new, dtype=np.int32))[goes_on]
        entries, count, depth = entries[goes_on], count + len(parents[-1]), depth + 1
    first_children = np.searchsorted(np.concatenate(parents), np.arange(count + 1, dtype=np.int32))
    return alphabet, np.concatenate(letters), np.concatenate(ending), first_children.astype(np.int32)
