"""Finding the photos and the label files of an import: in folders, archives, a bucket or an upload."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, fields
from pathlib import Path, PurePath
from typing import Any

from django.utils.translation import gettext as _

from annotation.datasets import uploads
from annotation.datasets.report import ImportReport
from annotation.projects.models import Project
from mlcore import photos
from mlcore.formats import label_set, paddleocr_config, parsing
from mlcore.formats.file_labels import ReadOptions
from mlcore.io import archives, buckets
from mlcore.io.sources import Source, list_sources, require_photos
from mlcore.messages import InputError

_EXPORT_METADATA = (
    "README.md",
    label_set.CHECKSUMS,
    paddleocr_config.config_name("det"),
    paddleocr_config.config_name("rec"),
)
"""The files that one of our exports has beside its photos and labels."""


@dataclass(frozen=True, slots=True)
class Inputs:
    photos: list[Source]
    labels: label_set.LabelSet
    folder: str = ""
    """The name of the folder that the photos' names are relative to."""
    exported: frozenset[str] = frozenset()
    """The hashes of the files of one of our own exports, whose photos have been through blurring."""


def check_paths(images: str, labels: Sequence[str]) -> None:
    """Raise if a path holds no photos or no label files, before a command creates anything."""
    found = _sources_in(images)
    if not any(archives.is_archive(source.name) for source in found):
        require_photos(found, Path(images))
    for place in labels:
        _label_files(place)


@contextmanager
def open_inputs(project: Project | None, given: Mapping[str, Any], report: ImportReport) -> Iterator[Inputs]:
    """Yield an import's photos and parsed labels, with its archives unpacked.

    `given` names an `upload`, or the paths of the `images` and of the `labels`.
    """
    with ExitStack() as stack:

        def unpack(sources: list[Source]) -> list[Source]:
            found, problems = stack.enter_context(archives.open_archives(sources))
            for problem in problems:
                report.problem(problem)
            return found

        place, places = given.get("images", ""), given.get("labels", ())
        listed = _sources_in(place) if place else uploads.sources(given["upload"])
        found, named = unpack(listed), [source for each in places for source in unpack(_label_files(each))]
        label_files = [source for source in named if label_set.is_label_file(source.name)]
        checksums = [source for source in (*found, *named) if source.name.name == label_set.CHECKSUMS]
        # A local folder may hold stray label files, so those count only if named, packed or uploaded.
        stray = (
            {source.name for source in listed} if place and not place.startswith(buckets.SCHEME) else set()
        )
        for source in found:
            if photos.is_photo(source.name):
                continue
            if not label_set.is_label_file(source.name):
                if source.name.name not in _EXPORT_METADATA:
                    report.problem(f"{source.name}: " + _("not a photo or a label file"))
            elif not places and source.name in stray:
                report.problem(
                    f"{source.name}: " + _("looks like a label file. To import it, name it with --labels.")
                )
            elif not places:
                label_files.append(source)
        crops = label_set.tool_crops([source.name for source in found])
        report.tool_crops = len(crops)
        chosen = [source for source in found if photos.is_photo(source.name) and source.name not in crops]
        if not (chosen or label_files):
            raise InputError(_("There is no photo and no label file to import."))
        folder = PurePath(place if not place or Path(place).is_dir() else Path(place).parent).name
        names = [source.name for source in chosen]
        if project and not chosen:
            names = [PurePath(*parts) for parts in project.images.values_list("folder", "name")]
        options = ReadOptions(
            **{one.name: given[one.name] for one in fields(ReadOptions) if one.name in given}
        )
        labels = label_set.read_labels(label_files, names, apart=not chosen, options=options)
        report.note_reading(labels)
        yield Inputs(
            chosen, labels, folder, _hashes_in(checksums) if labels.exported and chosen else frozenset()
        )


def _hashes_in(checksums: Sequence[Source]) -> frozenset[str]:
    lines = (line for source in checksums for line in source.read(parsing.MAX_BYTES).splitlines())
    return frozenset(line[:64].decode(errors="replace") for line in lines)


def _sources_in(place: str) -> list[Source]:
    return buckets.list_sources(place) if place.startswith(buckets.SCHEME) else list_sources(Path(place))


def _label_files(place: str) -> list[Source]:
    packed = place.startswith(buckets.SCHEME) or archives.is_archive(PurePath(place))
    return _sources_in(place) if packed else label_set.label_files(Path(place))
