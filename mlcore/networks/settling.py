"""Settling doubtful readings by known names.

Only what the editor would mark as doubtful can change: a reading without a doubt keeps its text, and so does
every character, and every gap, of which the recogniser is sure.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from statistics import fmean

import numpy as np

from mlcore import crops
from mlcore.names.keys import Codes, fold_codes, letters_of
from mlcore.names.known import Candidate, KnownNames
from mlcore.names.lattice import BLANK, Lattice, runs_of
from mlcore.networks.encoded_image import CONFIDENT, Letter, Reading
from mlcore.networks.name_pieces import chains_of
from mlcore.regions import Doubt

MAX_ALTERNATIVES = 4
ALTERNATIVE_SHARE = 0.5
"""Without frames, each of a doubt's alternatives gets this share of the probability that is left."""
DOUBTFUL_CHANCE = 0.5
"""Stands in for the probability of a doubtful character, where that is unknown."""
MIN_LEAD_TO_RAISE = 2.5
"""A name with a smaller lead doesn't raise its line's confidence, and so brings back no dropped line."""
MIN_SIZE_TO_RAISE = 0.5
"""Nor does one in a line that is thinner than this share of the photo's thickest: names are written large."""
PIECES_LEAD = 1.0
"""The lead that a name needs to join pieces."""


@dataclass(frozen=True, slots=True)
class Settled:
    readings: list[Reading]
    names_in_pieces: list[tuple[int, ...]]
    """The positions of readings that together show one name, in the name's order."""


def settle(readings: Sequence[Reading], names: KnownNames, min_score: float) -> Settled:
    """Settle a photo's readings. One that shows a name gains confidence, and so may reach `min_score`."""
    open_to_change = [bool(one.doubts) or one.confidence < min_score for one in readings]
    lattices = [lattice_of(one) for one in readings]
    chains = [(at,) for at, one in enumerate(readings) if one.text and open_to_change[at]]
    found: list[tuple[Candidate, dict[int, int]]] = []
    for chain in [*chains, *chains_of(readings)]:
        # A line without a doubt has no frame that may change.
        parts = [lattices[at] if readings[at].doubts else _as_sure(lattices[at]) for at in chain]
        starts = dict(zip(chain, accumulate((len(one) + 1 for one in parts), initial=0), strict=False))
        lattice = parts[0] if len(parts) == 1 else Lattice.joined(parts)
        found += [
            (one, starts)
            for one in names.candidates(lattice, CONFIDENT)
            if len(parts) == 1 or _joins(one, parts, list(starts.values()))
        ]
    edits, in_pieces = [_Edit(one, lattice) for one, lattice in zip(readings, lattices, strict=True)], []
    for candidate, starts in sorted(found, key=lambda pair: -pair[0].lead):
        pieces = [(edits[at], _within(candidate, start, len(lattices[at]))) for at, start in starts.items()]
        if all(edit.is_free(list(runs.values())) for edit, runs in pieces):
            _write(candidate, pieces)
            in_pieces += [tuple(starts)] * (len(starts) > 1)
    sizes = [crops.extent(one.track)[1] if one.text else 0 for one in readings]
    large = MIN_SIZE_TO_RAISE * max(sizes, default=0)
    return Settled([edit.result(size >= large) for edit, size in zip(edits, sizes, strict=True)], in_pieces)


def lattice_of(reading: Reading) -> Lattice:
    """Return the reading's frames, or else a lattice of its characters and their alternatives."""
    if reading.lattice is not None:
        return reading.lattice
    doubts, count = {doubt.index: doubt.alternatives for doubt in reading.doubts}, len(reading.text)
    letters = reading.letters or [
        Letter((at + 0.5) / count, DOUBTFUL_CHANCE if at in doubts else 1.0) for at in range(count)
    ]
    choices = []
    for at, (character, letter) in enumerate(zip(reading.text, letters, strict=True)):
        choices.append({character: letter.chance})
        for rank, other in enumerate(doubts.get(at, ""), start=1):
            choices[-1].setdefault(other, min((1 - letter.chance) * ALTERNATIVE_SHARE**rank, letter.chance))
    return Lattice.of_characters(choices, [letter.place for letter in letters])


class _Edit:
    """The names that have been written into one reading."""

    def __init__(self, reading: Reading, lattice: Lattice) -> None:
        self.reading, self.lattice, self.path = reading, lattice, lattice.path.copy()
        self.leads = np.zeros(len(lattice))
        """For the frames of a name, its lead."""

    def is_free(self, runs: Sequence[range]) -> bool:
        return not self.leads[runs[0].start : runs[-1].stop].any()

    def may_change(self, run: range) -> bool:
        return bool(self.reading.doubts) and bool(
            (self.lattice.peaks[run.start : run.stop] < CONFIDENT).all()
        )

    def chance(self, run: range, code: int) -> float:
        return max(self.lattice.chance(frame, code) for frame in run)

    def seen_form(self, run: range, key: int, listed: int) -> int:
        """Return the likeliest form of a folded character in these frames, or `listed` if they have none."""
        lattice = self.lattice
        rows = (lattice.frames >= run.start) & (lattice.frames < run.stop)
        codes, chances = lattice.codes[rows], lattice.chances[rows]
        forms = np.flatnonzero(fold_codes(codes) == key)
        return int(codes[forms[chances[forms].argmax()]]) if len(forms) else listed

    def write(self, runs: Sequence[range], codes: Sequence[int], lead: float) -> None:
        span = slice(runs[0].start, runs[-1].stop)
        # Spaces and punctuation between a name's characters stay as they were read.
        self.path[span][fold_codes(self.path[span]) != BLANK] = BLANK
        for run, code in zip(runs, codes, strict=True):
            self.path[run.start : run.stop] = code
        # A character that the name has replaced leaves nothing of itself beside it.
        for old in runs_of(self.lattice.path):
            if old.start < span.start < old.stop:
                self.path[old.start : span.start] = self._continued(old.start, span.start)
            if old.start < span.stop < old.stop:
                self.path[span.stop : old.stop] = self._continued(old.start, span.stop - 1)
        self.leads[span] = lead

    def _continued(self, outside: int, inside: int) -> int:
        return int(self.path[inside]) if self.path[inside] == self.lattice.path[outside] else BLANK

    def result(self, is_large: bool) -> Reading:
        """Return the reading with its names. A settled character stays doubtful, for a person to check."""
        if not self.leads.any():
            return self.reading
        earlier = dict(zip(_written(self.lattice.path), range(len(self.reading.text)), strict=False))
        was_at = {frame: at for run, at in earlier.items() for frame in run}
        alternatives = {doubt.index: doubt.alternatives for doubt in self.reading.doubts}
        text, letters, doubts = "", [], []
        for run in _written(self.path):
            character = chr(self.path[run.start])
            chance = self.chance(run, ord(character))
            if chance < CONFIDENT and not character.isspace():
                was = next((was_at[frame] for frame in run if frame in was_at), None)
                others = "" if was is None else self.reading.text[was].strip() + alternatives.get(was, "")
                doubts.append(Doubt(len(text), others.replace(character, "")[:MAX_ALTERNATIVES]))
            place = float(self.lattice.places[run.start : run.stop].mean())
            named = 1 / (1 + math.exp(-lead)) if (lead := self.leads[run.start]) else 0
            letters.append(Letter(place, min(max(chance, named), 1.0)))
            text += character
        confidence = self.reading.confidence
        if is_large and self.leads.max() >= MIN_LEAD_TO_RAISE:
            confidence = max(confidence, fmean(letter.chance for letter in letters))
        return Reading(self.reading.track, text, confidence, (), tuple(doubts), tuple(letters))


def _written(path: Codes) -> list[range]:
    """Return the frames of each character of the path's text, which has no spaces at its ends."""
    runs = runs_of(path)
    kept = [at for at, run in enumerate(runs) if not chr(path[run.start]).isspace()]
    return runs[kept[0] : kept[-1] + 1] if kept else []


def _write(candidate: Candidate, pieces: Sequence[tuple[_Edit, dict[int, range]]]) -> None:
    """Write the name in the forms that the sign shows, or as listed where the sign leaves a doubt."""
    places = [(edit, run) for edit, runs in pieces for run in runs.values()]
    spellings = [letters_of(name).tolist() for name in candidate.spellings]
    seen = [
        edit.seen_form(run, ord(key), listed)
        for (edit, run), key, listed in zip(places, candidate.key, spellings[0], strict=True)
    ]

    def cost_of(spelling: list[int]) -> float:
        return sum(
            math.log(edit.chance(run, own) / edit.chance(run, listed)) if edit.may_change(run) else math.inf
            for (edit, run), own, listed in zip(places, seen, spelling, strict=True)
            if own != listed
        )

    nearest = min(spellings, key=cost_of)
    forms = nearest if cost_of(nearest) < candidate.lead else seen
    for edit, runs in pieces:
        edit.write(list(runs.values()), [forms[at] for at in runs], candidate.lead)


def _as_sure(lattice: Lattice) -> Lattice:
    frames = np.arange(len(lattice), dtype=np.int32)
    certain = np.ones(len(lattice), np.float32)
    return replace(lattice, peaks=certain, frames=frames, codes=lattice.path, chances=certain)


def _within(candidate: Candidate, start: int, length: int) -> dict[int, range]:
    """Return the name's characters that lie in one piece, by their position, with their frames there."""
    return {
        at: range(run.start - start, run.stop - start)
        for at, run in enumerate(candidate.runs)
        if start <= run.start < start + length
    }


def _joins(candidate: Candidate, parts: Sequence[Lattice], starts: Sequence[int]) -> bool:
    """Whether the name has a character in each piece, and is all that one of them shows."""
    pieces = [
        list(_within(candidate, start, len(one)).values()) for one, start in zip(parts, starts, strict=True)
    ]
    if candidate.lead < PIECES_LEAD or not all(pieces):
        return False
    return any(
        all(runs[0].start < run.stop and run.start < runs[-1].stop for run in _letter_runs(part))
        for part, runs in zip(parts, pieces, strict=True)
    )


def _letter_runs(lattice: Lattice) -> list[range]:
    return runs_of(fold_codes(lattice.path))
