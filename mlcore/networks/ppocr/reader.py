"""Reading with `ppocr`, on whichever runtime runs its graphs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

from mlcore import crops
from mlcore.networks.encoded_image import EncodedImage, Proposal, Reading
from mlcore.networks.manifest import Manifest
from mlcore.networks.ppocr import db_postprocess, large_photos, strips
from mlcore.networks.ppocr.alignment import KeywordAligner
from mlcore.networks.ppocr.alphabet import Alphabet
from mlcore.networks.ppocr.files import LINE_NORMALISATION, ModelFiles
from mlcore.networks.ppocr.large_photos import Tiling
from mlcore.networks.ppocr.signs import LearntSigns
from mlcore.networks.reader import Reader
from mlcore.networks.runtime import Runtime, load_runtime
from mlcore.networks.threads import prefetch_map
from mlcore.photos import Pixels
from mlcore.regions import Points
from mlcore.text import simplify

CONFIDENT = 0.95
"""A Chinese line that runs downwards and reads less confidently is taken for a column, as most are."""


class PpocrReader(Reader):
    unused_setting = "multi_scale"
    # Beyond the last, a keyword with one wrong character would often get a box.
    distances = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0)

    def __init__(
        self,
        manifest: Manifest,
        detector: Runtime,
        recogniser: Runtime,
        sign_recogniser: Runtime | None = None,
    ) -> None:
        self.detector = detector
        self.recogniser = recogniser
        self.sign_recogniser = sign_recogniser
        self.signs = LearntSigns(manifest.signs)
        self.alphabet = Alphabet(manifest.characters)
        self.settings = manifest.settings

    def encode(self, pixels: Pixels) -> EncodedImage:
        return PpocrEncodedImage(pixels, self)


class PpocrEncodedImage(EncodedImage):
    def __init__(self, pixels: Pixels, reader: PpocrReader) -> None:
        super().__init__(pixels, reader.settings, reader.names)
        self._reader = reader
        # Maps and readings are cached, since fitting tries many settings on one image.
        self._maps: dict[Tiling, db_postprocess.Map] = {}
        self._readings: dict[tuple[tuple[str, ...], float], dict[Points, Reading]] = {}

    def propose(self, min_score: float) -> list[Proposal]:
        return self._propose_at(self.settings.scale(*self.pixels.shape[1::-1]), min_score)

    def propose_all(self, min_score: float) -> list[Proposal]:
        size = self.pixels.shape[1::-1]
        scales = [*self.settings.finer_scales(*size), self.settings.scale(*size)]
        found = self._propose_at(scales[0], min_score)
        for finer, scale in pairwise(scales):
            found = large_photos.merged(self, found, self._propose_at(scale, min_score), finer)
        return found

    def _propose_at(self, scale: float, min_score: float) -> list[Proposal]:
        height, width = self.pixels.shape[:2]
        tiling = Tiling.of((width, height), scale, self.settings.max_side)
        if tiling not in self._maps:
            self._maps[tiling] = tiling.detect(self._reader.detector, self.pixels)
        rows, columns = self._maps[tiling].shape
        settings = replace(self.settings, box_threshold=min_score)
        return db_postprocess.proposals(self._maps[tiling], settings, (width / columns, height / rows))

    def recognise(self, tracks: Sequence[Points], keywords: Sequence[str] = ()) -> list[Reading]:
        known = self._readings.setdefault((tuple(keywords), self.settings.max_distance), {})
        new = [track for track in tracks if track not in known]
        images = [strips.strip_of(self.pixels, track) for track in new]
        known.update(zip(new, self._read(new, images, keywords), strict=True))
        return [known[track] for track in tracks]

    def stands_upright(self, reading: Reading) -> bool:
        """Tell a column from a rotated line, which the recogniser reads alike, by a second reading.

        Each character's cell is turned a quarter: those of a column then stand, and still read the same.
        """
        characters = "".join(reading.text.split())
        if not crops.mostly_wide(characters):
            return False
        if reading.confidence < CONFIDENT and 45 < crops.heading(reading.track) < 135:
            return True
        strip = crops.straighten(self.pixels, reading.track, strips.HEIGHT)
        cells = np.hsplit(
            cv2.resize(strip, (strips.HEIGHT * len(characters), strips.HEIGHT)), len(characters)
        )
        restacked = np.hstack([np.rot90(cell, -1) for cell in cells]).astype(np.uint8)
        again = self._read([reading.track], [restacked], ())[0]
        return Levenshtein.normalized_similarity(simplify(again.text), simplify(characters)) > 0.6

    def _read(
        self, tracks: Sequence[Points], images: Sequence[Pixels], keywords: Sequence[str]
    ) -> list[Reading]:
        """Read the lines. A reading of the sign recogniser is taken only if it is one of the learnt signs."""
        reader = self._reader
        if reader.sign_recogniser is None:
            return self._read_with(reader.recogniser, tracks, images, keywords)
        readings = self._read_with(reader.sign_recogniser, tracks, images, keywords)
        rest = [index for index, reading in enumerate(readings) if reading.text not in reader.signs]
        again = self._read_with(
            reader.recogniser, [tracks[index] for index in rest], [images[index] for index in rest], keywords
        )
        for index, reading in zip(rest, again, strict=True):
            readings[index] = reading
        return readings

    def _read_with(
        self, recogniser: Runtime, tracks: Sequence[Points], images: Sequence[Pixels], keywords: Sequence[str]
    ) -> list[Reading]:
        alphabet = self._reader.alphabet
        spellings = [KeywordAligner(keyword, alphabet) for keyword in keywords]
        readings = {}
        for members, batch in strips.batches(images, recogniser.max_columns, recogniser.slack):
            for index, padded in zip(members, recogniser(batch), strict=True):
                frames = padded[: strips.frame_count(images[index])]
                best = frames.argmax(axis=1)
                alignments = tuple(
                    alignment
                    for spelling in spellings
                    for alignment in spelling.align(frames, best, self.settings.max_distance)
                )
                readings[index] = replace(alphabet.decode(tracks[index], frames, best), alignments=alignments)
        return [readings[index] for index in range(len(tracks))]


def load(folder: Path | None, *, cpu_only: bool) -> PpocrReader:
    return reader_of(ModelFiles.of(folder), cpu_only=cpu_only)


def reader_of(files: ModelFiles, *, cpu_only: bool) -> PpocrReader:
    # Compiling takes a few tenths of a second each, which is much of a short command's time.
    recognisers = filter(None, (files.recogniser, files.sign_recogniser))
    graphs = [
        (files.detector, files.manifest.normalisation),
        *((each, LINE_NORMALISATION) for each in recognisers),
    ]
    runtimes = prefetch_map(lambda graph: load_runtime(*graph, cpu_only=cpu_only), graphs, len(graphs))
    return PpocrReader(files.manifest, *runtimes)
