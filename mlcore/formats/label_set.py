"""The labels of a data set, gathered from its files."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from mlcore.formats import claims, icdar, naming, recognising, rows
from mlcore.formats.lsvt import FULL_FILE, MATCHES_FILE, WEAK_FILE
from mlcore.formats.recognising import MANIFEST_FORMAT, Keys, Reading
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Region
from mlcore.sources import Source, sources_at

__all__ = [
    "FULL_FILE",
    "MANIFEST",
    "MANIFEST_FORMAT",
    "WEAK_FILE",
    "LabelSet",
    "gather",
    "is_label_file",
    "label_files",
    "read_whole",
]

MANIFEST = "manifest.json"
ROUNDING = 1.0
"""Tools that keep whole pixels cut off the fraction."""


@dataclass(slots=True)
class LabelSet(rows.Labels):
    formats: Counter[str] = field(default_factory=Counter)
    """How many files were read in each format."""
    passed_over: list[str] = field(default_factory=list)
    """Files that hold no labels of photos, and are not meant to."""
    unreadable: list[str] = field(default_factory=list)
    """Why whole files were left out."""
    disputed: list[str] = field(default_factory=list)
    """The file and key of each label left out because an earlier file has another."""
    exported: bool = False
    """Whether the manifest of one of our own exports is among the files."""


def is_label_file(name: PurePath) -> bool:
    return name.suffix.lower() in recognising.SUFFIXES


def label_files(path: Path) -> list[Source]:
    """Those in a folder; or one file, with the manifest of the export that it is part of."""
    if path.is_dir():
        if found := [source for source in sources_at(path) if is_label_file(source.name)]:
            return found
        raise InputError(
            _("%(path)s holds no label file (%(suffixes)s).")
            % {"path": path, "suffixes": ", ".join(recognising.SUFFIXES)}
        )
    manifest = path.with_name(MANIFEST)
    exported = manifest.is_file() and MANIFEST_FORMAT.encode() in manifest.read_bytes()[:100]
    return sources_at(path) + (sources_at(manifest) if exported else [])


def gather(sources: Iterable[Source], photos: Sequence[PurePath] = (), *, apart: bool = False) -> LabelSet:
    """Given the photos' names, labels of photos that share a stem are told apart by their folders.

    `apart` says that the files didn't come with the photos, so a shared stem alone proves little.
    """
    gathered = LabelSet()
    readings = _readings(sources, gathered)
    listed = dict(gathered.splits)
    by_folder = _splits_by_folder(readings)
    claimed = [
        claims.Claim(file, reading, key)
        for file, reading in readings
        for key in {**reading.labels.full, **reading.labels.weak}
    ]
    for key, claim in claims.keyed(claimed, photos, apart):
        labels = claim.reading.labels
        place = f"{claim.file.as_posix()}: {claim.key}"
        if not (
            _merge(gathered.full, key, labels.full.get(claim.key))
            & _merge(gathered.weak, key, labels.weak.get(claim.key))
        ):
            gathered.disputed.append(place)
            continue
        if size := labels.sizes.get(claim.key):
            gathered.sizes.setdefault(key, size)
        by_name = claim.reading.named_for_split and naming.split_named(claim.file.stem)
        if (
            split := listed.get(claim.stem)
            or labels.splits.get(claim.key)
            or by_name
            or by_folder.get(claim.file)
        ):
            gathered.splits.setdefault(key, split)
    return gathered


def read_whole(path: Path) -> LabelSet:
    """For scoring and matching, where a skipped entry would change the result unseen."""
    labels = gather(label_files(path))
    if wrong := labels.unreadable + labels.problems:
        raise InputError(wrong[0])
    if labels.disputed:
        raise InputError(
            _("%(place)s: another file in the folder labels it otherwise. Name the one file that you mean.")
            % {"place": labels.disputed[0]}
        )
    if not labels.formats:
        raise InputError(f"{path}: " + _("it is in none of the label formats that can be read"))
    return labels


def _readings(sources: Iterable[Source], gathered: LabelSet) -> list[tuple[PurePath, Reading]]:
    found = []
    # Where files disagree the first counts: an export's own, then JSON, whose points aren't rounded.
    for source in sorted(
        sources, key=lambda one: (one.name.name not in (FULL_FILE, WEAK_FILE), one.name.suffix != ".json")
    ):
        try:
            reading = _read(source)
        except InputError as error:
            gathered.unreadable.append(str(error))
            continue
        if reading and reading.format == MANIFEST_FORMAT:
            gathered.splits |= reading.labels.splits
            gathered.exported = True
        else:
            found.append((source.name, reading))
    with_rows = {file.parent for file, reading in found if reading and _has_rows(reading)}
    kept = []
    for file, reading in found:
        if reading and _holds_labels(file, reading, among_rows=file.parent in with_rows):
            gathered.formats[reading.format] += 1
            gathered.problems += reading.labels.problems
            kept.append((file, reading))
        else:
            gathered.passed_over.append(file.as_posix())
    return kept


def _read(source: Source) -> Reading | None:
    try:
        data = source.read(rows.MAX_BYTES)
    except InputError as error:
        raise InputError(f"{source.name.as_posix()}: {error}") from None
    return recognising.read(data, source.name)


def _has_rows(reading: Reading) -> bool:
    return reading.format in icdar.DIALECTS and any(reading.labels.full.values())


def _holds_labels(file: PurePath, reading: Reading, among_rows: bool) -> bool:
    """Not the model's matches, the texts of crops, tasks that nobody did, or just any empty text file."""
    if reading.format in icdar.DIALECTS:
        return among_rows or icdar.is_named_as_one(file)
    # An export writes {} for the kind of label that it has none of.
    return reading.labels != rows.Labels() or (reading.format == "LSVT" and file.name != MATCHES_FILE)


def _splits_by_folder(readings: list[tuple[PurePath, Reading]]) -> dict[PurePath, str]:
    """One folder called "test" may be anyone's trial, so it takes two splits to make a layout."""
    found = {
        file: split
        for file, reading in readings
        if reading.keys is not Keys.CHOSEN
        and (split := next(filter(None, map(naming.split_named, reversed(file.parent.parts))), None))
    }
    return found if len(set(found.values())) > 1 else {}


def _merge(known: dict[str, Any], key: str, label: list[Any] | None) -> bool:
    """Whether the label agrees with any that came before it."""
    if label is None or (earlier := known.setdefault(key, label)) is label:
        return True
    return len(earlier) == len(label) and all(map(_alike, earlier, label))


def _alike(first: Any, second: Any) -> bool:
    if not isinstance(first, Region):
        return bool(first == second)
    return (first.text, first.illegible, len(first.points)) == (
        second.text,
        second.illegible,
        len(second.points),
    ) and all(
        abs(a - b) <= ROUNDING for a, b in zip(rows.flat(first.points), rows.flat(second.points), strict=True)
    )
