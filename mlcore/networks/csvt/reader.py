"""Reading and matching with `csvt`. Detection and recognition share one map of the photo."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from rapidfuzz import fuzz

from mlcore import crops, photos
from mlcore.batching import batches
from mlcore.networks.cpu_runtime import CpuGraph
from mlcore.networks.csvt import decoding, quads, roi
from mlcore.networks.csvt.decoding import DecodedLine, EncodedLines, Engine
from mlcore.networks.csvt.files import GRAPHS, preset_of
from mlcore.networks.csvt.presets import Preset
from mlcore.networks.csvt.vocabulary import END, MAX_LENGTH, Vocabulary
from mlcore.networks.encoded_image import (
    CONFIDENT,
    MIN_ALTERNATIVE_PROBABILITY,
    Alignment,
    EncodedImage,
    Letter,
    Proposal,
    Reading,
)
from mlcore.networks.gpu_driver import may_have_gpu
from mlcore.networks.manifest import Manifest
from mlcore.networks.reader import Reader
from mlcore.networks.threads import prefetch_map
from mlcore.photos import Pixels
from mlcore.regions import Doubt, Points
from mlcore.text import alphanumerics, canonical_form

SIDE_STEP = 32
ZOOMS = (0.5, 1.0, 2.0)
"""The scales of multi-scale testing."""
READING_ZOOMS = (2.0, 1.0, 0.5, 0.25, 0.125)
LINES_AT_ONCE = 64
MIN_LIKENESS = 80
"""A longer line is cut down to the part that reads this much like the keyword."""


class CsvtReader(Reader):
    unused_setting = "growth"
    distances = (0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4)

    def __init__(self, engine: Engine, manifest: Manifest, preset: Preset) -> None:
        self.engine = engine
        self.vocabulary = Vocabulary(manifest.characters)
        self.settings = manifest.settings
        self.thickest = preset.thickness[1]

    def encode(self, pixels: Pixels) -> EncodedImage:
        return CsvtEncodedImage(pixels, self)


@dataclass(frozen=True, slots=True)
class _FeatureMaps:
    """The backbone's and the detection branch's outputs for the photo at one size."""

    shared: Any
    maps: quads.Floats


@dataclass(frozen=True, slots=True)
class _KeywordSpan:
    """A part of a line that may be a keyword, and the keyword as it seems to be spelt there."""

    line: int
    keyword: str
    spelling: str
    start: float = 0
    end: float = 1


class CsvtEncodedImage(EncodedImage):
    def __init__(self, pixels: Pixels, reader: CsvtReader) -> None:
        super().__init__(pixels, reader.settings, reader.names)
        self._engine, self._vocabulary, self._thickest = reader.engine, reader.vocabulary, reader.thickest
        self._views: dict[tuple[int, int], _FeatureMaps] = {}
        self._readings: dict[tuple[tuple[int, int], Points], Reading] = {}

    def propose(self, min_score: float) -> list[Proposal]:
        height, width = self.pixels.shape[:2]
        found = [
            one
            for size in map(self._size, ZOOMS if self.settings.multi_scale else (1.0,))
            for one in quads.proposals(
                self._view(size).maps, self.settings.pixel_threshold, (width / size[0], height / size[1])
            )
        ]
        return quads.non_max_suppression([one for one in found if one.score >= min_score])

    def recognise(self, tracks: Sequence[Points], keywords: Sequence[str] = ()) -> list[Reading]:
        keys = [(self._size_for(track), track) for track in tracks]
        # Readings are cached, since fitting tries many settings on one image.
        new = sorted({key for key in keys if keywords or key not in self._readings})
        fresh: dict[tuple[tuple[int, int], Points], Reading] = {}
        for size, group in groupby(new, key=lambda key: key[0]):
            for batch in batches(group, LINES_AT_ONCE):
                fresh.update(zip(batch, self._read(size, [key[1] for key in batch], keywords), strict=True))
        if not keywords:
            self._readings |= fresh
        return [fresh.get(key) or self._readings[key] for key in keys]

    def stands_upright(self, reading: Reading) -> bool:
        """Chinese that runs downwards is taken for a column, as nearly all of it is."""
        return crops.mostly_wide(reading.text) and 45 < crops.heading(reading.track) < 135

    def _size(self, zoom: float) -> tuple[int, int]:
        height, width = self.pixels.shape[:2]
        steps = zoom * self.settings.scale(width, height) / SIDE_STEP
        return max(round(width * steps), 1) * SIDE_STEP, max(round(height * steps), 1) * SIDE_STEP

    def _size_for(self, track: Points) -> tuple[int, int]:
        """Choose a photo size at which the line is no thicker than those seen in training."""
        thickness = crops.extent(track)[1] * self.settings.scale(*self.pixels.shape[1::-1])
        zooms = READING_ZOOMS[0 if self.settings.multi_scale else 1 :]
        return self._size(next((zoom for zoom in zooms if zoom * thickness <= self._thickest), zooms[-1]))

    def _view(self, size: tuple[int, int]) -> _FeatureMaps:
        if size not in self._views:
            shared, maps = self._engine.encode_image(np.array(photos.resized(self.pixels, *size)[None]))
            self._views[size] = _FeatureMaps(shared, maps[0])
        return self._views[size]

    def _encode(self, size: tuple[int, int], tracks: Sequence[Points]) -> EncodedLines:
        return EncodedLines(
            *self._engine.encode(self._view(size).shared, roi.grids(tracks, self.pixels.shape[1::-1]))
        )

    def _read(self, size: tuple[int, int], tracks: list[Points], keywords: Sequence[str]) -> list[Reading]:
        lines = self._encode(size, tracks)
        readings = list(map(self._reading, tracks, decoding.greedy_decode(self._engine, lines)))
        fitting = [keyword for keyword in keywords if 0 < len(keyword.strip()) <= MAX_LENGTH]
        trials = [
            _locate_keyword(index, one, keyword) for index, one in enumerate(readings) for keyword in fitting
        ]
        for trial, distance in self._measure(size, tracks, lines, trials):
            if distance <= self.settings.max_distance:
                same_form = alphanumerics(trial.spelling) == alphanumerics(trial.keyword)
                fit = Alignment(trial.keyword, distance, trial.start, trial.end, same_form)
                reading = readings[trial.line]
                readings[trial.line] = replace(reading, alignments=(*reading.alignments, fit))
        return readings

    def _measure(
        self, size: tuple[int, int], tracks: list[Points], lines: EncodedLines, trials: list[_KeywordSpan]
    ) -> Iterator[tuple[_KeywordSpan, float]]:
        for whole in (True, False):
            alike = (trial for trial in trials if ((trial.start, trial.end) == (0, 1)) == whole)
            for batch in batches(alike, LINES_AT_ONCE):
                parts = (crops.section(tracks[one.line], one.start, one.end) for one in batch)
                encoded = lines[[one.line for one in batch]] if whole else self._encode(size, list(parts))
                spellings = [self._vocabulary.encode(one.spelling) for one in batch]
                yield from zip(
                    batch, decoding.distances(self._engine, encoded, spellings).tolist(), strict=True
                )

    def _reading(self, track: Points, decoded: DecodedLine) -> Reading:
        characters = self._vocabulary.characters
        spelt = "".join(characters[index] for index in decoded.classes[:, 0] if index != END)
        if not (text := spelt.strip()):
            return Reading(track, "", 0.0)
        letters, doubts, places = [], [], roi.share_at(track, decoded.frames)
        for index, step in enumerate(range(spelt.index(text), spelt.index(text) + len(text))):
            classes, chances = decoded.classes[step], decoded.chances[step]
            letters.append(Letter(places[step], float(chances[0])))
            if chances[0] < CONFIDENT and not text[index].isspace():
                rivals = "".join(
                    characters[rival].strip()
                    for rival in classes[1:][chances[1:] > MIN_ALTERNATIVE_PROBABILITY]
                )
                doubts.append(Doubt(index, rivals))
        confidence = min(float(np.exp(np.log(decoded.chances[:, 0]).mean())), 1.0)
        return Reading(track, text, confidence, (), tuple(doubts), tuple(letters))


def _locate_keyword(line: int, reading: Reading, keyword: str) -> _KeywordSpan:
    """Find the part of a line to compare with the keyword, since the decoder starts at a line's beginning."""
    kept = [
        (index, form) for index, character in enumerate(reading.text) for form in canonical_form(character)
    ]
    text, wanted = "".join(form for _index, form in kept), canonical_form(keyword)
    if wanted and text == wanted:
        return _KeywordSpan(line, keyword, reading.text)
    if not 0 < len(wanted) < len(text) or not (
        part := fuzz.partial_ratio_alignment(wanted, text, score_cutoff=MIN_LIKENESS)
    ):
        return _KeywordSpan(line, keyword, keyword)
    first, last = kept[part.dest_start][0], kept[part.dest_end - 1][0]
    places = [letter.place for letter in reading.letters]
    start = (places[first - 1] + places[first]) / 2 if part.dest_start else 0
    end = (places[last] + places[last + 1]) / 2 if part.dest_end < len(text) and last + 1 < len(places) else 1
    spelling = reading.text[first : last + 1] if part.score == 100 else keyword
    return (
        _KeywordSpan(line, keyword, spelling, start, end)
        if start < end
        else _KeywordSpan(line, keyword, keyword)
    )


def cpu_engine(folder: Path, *, exact: bool = False) -> Engine:
    """Compile the graphs for the CPU.

    Only the backbone may use bf16, which is too coarse for RoI sampling.
    """
    return Engine(
        *prefetch_map(
            lambda graph: CpuGraph(folder / graph.file, exact=exact or graph.method != "encode_image"),
            GRAPHS,
            2,
        )
    )


def load(folder: Path, *, cpu_only: bool) -> CsvtReader:
    manifest, engine = Manifest.read(folder), None
    if not cpu_only and may_have_gpu():
        engine = import_module("mlcore.networks.csvt.torch_engine").on_gpu(folder)
    return CsvtReader(engine or cpu_engine(folder), manifest, preset_of(folder))
