"""The stream from weak labels for a pretrained model, which learns what it misreads and must not forget."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace

from mlcore import crops, matching
from mlcore.matching.placement import Placement, place
from mlcore.networks.encoded_image import CONFIDENT, Reading
from mlcore.networks.reader import Reader
from mlcore.networks.recipes import Recipe
from mlcore.networks.trainable import Batch, LineCrop, Patch
from mlcore.photos import Pixels
from mlcore.regions import Region
from mlcore.synth import random_lines
from mlcore.text import fold, is_ideograph
from mlcore.training import augment
from mlcore.training.keyword_evidence import KeywordEvidence
from mlcore.training.samples import Sample
from mlcore.training.weak_stream import MatchedLine, WeakPhoto, WeakStream, cropped

STEPS_BETWEEN_PASSES = 60
"""Matching the same photos again finds more only once the weights have moved."""
MISREAD_SHARE = 0.65
"""The share of a step's matches that is drawn from those that the model didn't read well."""
MAX_OTHER_LINES, OTHER_LINES_PER_PHOTO, MAX_OTHER_ASPECT = 512, 2, 10
"""How many lines without a keyword are kept for replay, and how long they may be."""
TURNED_SHARE, OTHER_SHARE = 0.1, 0.2
"""The shares of replayed lines that come from photos. The rest are generated."""
MAX_PATCHES, MAX_AT_RISK = 256, 2048
NO_SPAN = (0, 0)


class FineTuningStream(WeakStream):
    """A match is a whole line as the detector gives it, of which the keyword labels a stretch.

    Lines without a label are replayed beside the matches, and so are patches if the detector is trained.
    """

    def __init__(
        self,
        samples: Sequence[Sample],
        recipe: Recipe,
        reader: Reader,
        seed: int,
        first: Reader,
        unknown: str,
    ) -> None:
        """`first` is the starting model, and `unknown` holds the characters that it lacks."""
        super().__init__(samples, recipe, reader, seed)
        self._first, self._evidence = first, KeywordEvidence(unknown)
        self._other_lines: deque[LineCrop] = deque(maxlen=MAX_OTHER_LINES)
        self._patches: deque[Pixels] = deque(maxlen=MAX_PATCHES)
        self._at_risk: deque[str] = deque(maxlen=MAX_AT_RISK)
        """The characters that the model took keywords' for. It must still read them where they stand."""
        self._looks = self._steps = self._rests_until = 0

    def match_next(self) -> None:
        if self._steps >= self._rests_until:
            super().match_next()

    def add_to(self, batch: Batch) -> Batch:
        self._steps += 1
        count = min(len(batch.patches) // 2, len(self._patches))
        return replace(super().add_to(batch), replayed_patches=self._rng.sample(self._patches, count))

    def _next_pass(self) -> Generator[WeakPhoto]:
        yield from super()._next_pass()
        self._rests_until = self._steps + STEPS_BETWEEN_PASSES

    def _needs_matching(self, index: int) -> bool:
        found = {each.keyword for each in self._recent.get(index, ())}
        return not found or len(found) < len({keyword.text for keyword in self._samples[index].keywords})

    def _match(self, photos: Sequence[WeakPhoto]) -> list[list[MatchedLine]]:
        # The starting model fills the buffer, since the inference runtime is several times as fast as torch.
        is_filling = self._looks < min(len(self._samples), self._recipe.match_buffer)
        reader = self._first if is_filling else self._reader
        self._looks += len(photos)

        def look(photo: WeakPhoto) -> tuple[list[Placement], list[Reading]]:
            return place(reader, photo.pixels, [each for each in photo.keywords if each.boxes is None])

        matches = []
        for photo, (placements, others) in zip(photos, reader.map(look, photos), strict=True):
            if photo.index not in self._recent:
                self._keep_for_replay(photo, placements, others)
            believed = self._evidence.weigh(photo.index, photo.keywords, placements)
            lines = [line for placement in believed for line in self._lines_of(photo, placement)]
            matches.append(cropped(photo, matching.confirmed(photo.keywords)) + lines)
        return matches

    def _lines_of(self, photo: WeakPhoto, placement: Placement) -> Iterator[MatchedLine]:
        for span in placement.spans:
            text = self._evidence.spelling(placement, span)
            sure = "".join(each for each, letter in span.letters if letter.chance >= CONFIDENT)
            self._at_risk.extend(each for each in span.rivals if is_ideograph(each))
            if line := augment.crop_line(photo.pixels, span.reading.track, text):
                line = replace(line, span=(span.start, span.end))
                yield MatchedLine(placement.keyword.text, line, read_well=fold(text) == fold(sure))

    def _keep_for_replay(
        self, photo: WeakPhoto, placements: Sequence[Placement], others: Sequence[Reading]
    ) -> None:
        short = [
            each for each in others if (size := crops.extent(each.track))[0] <= MAX_OTHER_ASPECT * size[1]
        ]
        for reading in self._rng.sample(short, min(len(short), OTHER_LINES_PER_PHOTO)):
            if line := augment.crop_line(photo.pixels, reading.track, ""):
                self._other_lines.append(replace(line, span=NO_SPAN))
        places = tuple(Region(span.reading.track) for each in placements for span in each.spans)
        scale = self._reader.settings.scale(*photo.pixels.shape[1::-1])
        patch = augment.random_patch(
            Patch(photo.pixels, places), self._recipe.patch_side, scale, self._rng, bends=False
        )
        self._patches.append(patch.pixels)

    def _sample(self, matches: Sequence[MatchedLine]) -> list[LineCrop]:
        rng, wanted = self._rng, self._recipe.matches
        misread, read = ([each.line for each in matches if each.read_well == well] for well in (False, True))
        lines = rng.sample(misread, min(max(round(MISREAD_SHARE * wanted), wanted - len(read)), len(misread)))
        lines += rng.sample(read, min(wanted - len(lines), len(read)))
        return lines + [self._replayed(matches) for _ in range(self._recipe.replayed)]

    def _replayed(self, matches: Sequence[MatchedLine]) -> LineCrop:
        kind = self._rng.random()
        if kind < TURNED_SHARE and matches:
            # The reader also tries lines upside down, where learnt characters must not appear.
            line = self._rng.choice(matches).line
            return LineCrop(line.pixels, crops.reverse_track(line.track), "", NO_SPAN)
        if kind < TURNED_SHARE + OTHER_SHARE and self._other_lines:
            return self._rng.choice(self._other_lines)
        return LineCrop(*random_lines.generate(self._rng, self._at_risk), "", NO_SPAN)
