"""Making each imported polygon start at its text's top left, so that its crop is upright."""

from collections.abc import Sequence
from contextlib import closing
from functools import cached_property

from django.utils.translation import gettext as _

from annotation.datasets.pairing import PhotoLabels
from annotation.datasets.report import ImportReport
from annotation.images import files
from annotation.images.models import Image
from mlcore import start_corner
from mlcore.formats.label_set import CornerOrder
from mlcore.networks.reader import Reader
from mlcore.networks.registry import load_reader
from mlcore.networks.weights import ModelUnavailable
from mlcore.regions import Region

TRUSTED_AFTER = 500
"""The number of level lines in a row that the recogniser must confirm before the rest go unread."""


class PolygonOrienter:
    """Fixes the corner order of one import's polygons. The recogniser loads when a line first needs it."""

    def __init__(self, report: ImportReport) -> None:
        self._report = report
        self._unreported_cause = ""
        self._confirmed = 0

    def orient(self, photos: Sequence[tuple[Image, PhotoLabels]]) -> int:
        """Turn the polygons of these labels in place. Returns how many start at another corner."""
        work = [
            (image, lines, list(lines), labels.corner_order == CornerOrder.CLICKED)
            for image, labels in photos
            if labels.corner_order != CornerOrder.KNOWN and (lines := labels.full or labels.proposed)
        ]
        to_read = []
        for image, lines, given, clicked in work:
            if clicked:
                lines[:] = map(start_corner.orient_by_shape, lines)
            read_level = clicked and self._confirmed < TRUSTED_AFTER
            doubted = [
                at
                for at, line in enumerate(lines)
                if (read_level or line.points != given[at].points or not start_corner.is_level(line))
                and line.text
                and not line.illegible
            ]
            if doubted:
                to_read.append((image, lines, doubted))
        if to_read and self._reader:
            self._read(self._reader, to_read)
        elif to_read:
            given_lines = (line for _image, _lines, given, _clicked in work for line in given)
            # Level lines are nearly always right as they are, and deserve no warning.
            if not all(map(start_corner.is_level, given_lines)):
                self._report_unchecked()
        return sum(
            new.points != old.points
            for _image, lines, given, _clicked in work
            for new, old in zip(lines, given, strict=True)
        )

    @cached_property
    def _reader(self) -> Reader | None:
        try:
            return load_reader(None, cpu_only=True)
        except ModelUnavailable as error:
            self._unreported_cause = str(error)
            return None

    def _report_unchecked(self) -> None:
        """Say once that the recogniser is missing."""
        message = _(
            "The direction of turned lines could not be checked, so some may start at the wrong corner. "
            "Import the labels again once the model is there. %(cause)s"
        )
        if cause := self._unreported_cause:
            self._report.problem(message % {"cause": cause})
        self._unreported_cause = ""

    def _read(self, reader: Reader, photos: Sequence[tuple[Image, list[Region], list[int]]]) -> None:
        def read(photo: tuple[Image, list[Region], list[int]]) -> dict[int, Region]:
            image, lines, doubted = photo
            if (pixels := files.pixels_if_readable(str(image.unblurred))) is None:
                return {}
            encoded = reader.encode(pixels)
            return {at: start_corner.orient_by_recognition(encoded, lines[at]) for at in doubted}

        with closing(reader.map(read, photos)) as results:
            for (_image, lines, _doubted), found in zip(photos, results, strict=True):
                for at, line in found.items():
                    if start_corner.is_level(lines[at]):
                        self._confirmed = self._confirmed + 1 if line == lines[at] else 0
                    lines[at] = line
