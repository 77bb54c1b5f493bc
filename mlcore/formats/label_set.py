"""The labels of a data set, gathered from its files."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from itertools import islice
from pathlib import Path, PurePath
from typing import Any

from mlcore.formats import claims, icdar, naming, recognising, rows
from mlcore.formats.file_labels import MAX_PROBLEMS, Labels, ReadOptions, RowFormat
from mlcore.formats.lsvt import FULL_FILE, MATCHES_FILE, WEAK_FILE
from mlcore.formats.neighbours import Neighbours, Undecided
from mlcore.formats.on_disk import DiskDict, Spool
from mlcore.formats.recognising import MANIFEST_FORMAT, Keys, Reading
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Region
from mlcore.sources import Source, sources_at

__all__ = [
    "CHECKSUMS",
    "FULL_FILE",
    "MANIFEST",
    "MANIFEST_FORMAT",
    "WEAK_FILE",
    "CornerOrder",
    "LabelSet",
    "gather",
    "is_label_file",
    "label_files",
    "read_whole",
    "tool_crops",
]

MANIFEST = "manifest.json"
CHECKSUMS = "SHA256SUMS"
EXPORT_DEPTH = 3
"""How many folders deep an export keeps a label file."""
SAMPLES = 5
UNSPECIFIED = ReadOptions()
ROUNDING = 1.0
"""Tools that keep whole pixels cut off the fraction."""
_CROP = re.compile(r".+_crop_\d+\.(jpg|png)")


class CornerOrder(Enum):
    """How far a polygon's first point can be trusted to be its text's top left."""

    CLICKED = auto()
    STATED = auto()
    """The format says so, though converted files often don't keep to it."""
    KNOWN = auto()


class LabelSet(Labels):
    def __init__(self, spool: Spool) -> None:
        super().__init__(spool)
        self.formats: Counter[str] = Counter()
        self.encodings: Counter[str] = Counter()
        """How many files were read in each format, and in each encoding."""
        self.samples: list[str] = []
        """A few texts, by which a person sees whether the files were read rightly."""
        self.corner_orders: dict[str, CornerOrder] = {}
        self.passed_over: list[str] = []
        """Files that hold no labels of photos, and are not meant to."""
        self.unreadable: list[str] = []
        """Why whole files were left out."""
        self.disputed: list[str] = []
        """The file and key of each label left out because an earlier file has another."""
        self.exported = False
        """Whether the manifest of one of our own exports is among the files."""


def is_label_file(name: PurePath) -> bool:
    return name.suffix.lower() in recognising.SUFFIXES


def tool_crops(names: Sequence[PurePath]) -> set[PurePath]:
    """The crops of lines that PPOCRLabel and X-AnyLabeling save, which are no photos of their own."""
    return {name for name in names if name.parent.name == "crop_img" and _CROP.fullmatch(name.name)}


def label_files(path: Path) -> list[Source]:
    """Those in a folder, or one file; with the manifest and checksums of the export that they are part of."""
    if path.is_dir():
        everything = sources_at(path)
        if found := [source for source in everything if is_label_file(source.name)]:
            named = {source.name for source in found}
            beside = [source for source in everything if source.name.name == CHECKSUMS]
            return found + (beside if PurePath(MANIFEST) in named else beside + export_files(path))
        raise InputError(
            _("%(path)s holds no label file (%(suffixes)s).")
            % {"path": path, "suffixes": ", ".join(recognising.SUFFIXES)}
        )
    return sources_at(path) + export_files(path)


def export_files(path: Path) -> list[Source]:
    """The manifest and the checksums of the export of ours that a file or folder lies in, if it does."""
    for folder in path.resolve().parents[:EXPORT_DEPTH]:
        if (manifest := folder / MANIFEST).is_file() and _is_manifest(*sources_at(manifest)):
            return [
                one
                for name in (MANIFEST, CHECKSUMS)
                if (folder / name).is_file()
                for one in sources_at(folder / name)
            ]
    return []


def _is_manifest(source: Source) -> bool:
    if source.name.name != MANIFEST:
        return False
    with suppress(InputError), source.opened(rows.MAX_BYTES) as file:
        return MANIFEST_FORMAT.encode() in file.read(100)
    return False


def gather(
    sources: Iterable[Source],
    photos: Sequence[PurePath] = (),
    *,
    apart: bool = False,
    options: ReadOptions = UNSPECIFIED,
) -> LabelSet:
    """Given the photos' names, labels of photos that share a stem are told apart by their folders.

    `apart` says that the files didn't come with the photos, so a shared stem alone proves little.
    """
    gathered = LabelSet(spool := Spool())
    readings = _readings(list(sources), options, spool, gathered)
    listed = dict(gathered.splits)
    by_folder = _splits_by_folder(readings)
    claimed = [
        claims.Claim(file, reading, key) for file, reading in readings for key in reading.labels.photo_keys()
    ]
    for key, claim in claims.keyed(claimed, photos, apart):
        labels, format = claim.reading.labels, claim.reading.format
        agrees = [
            _merge(getattr(gathered, kind), key, getattr(labels, kind), claim.key) for kind in Labels.KINDS
        ]
        if not all(agrees):
            gathered.disputed.append(f"{claim.file.as_posix()}: {claim.key}")
            continue
        order = CornerOrder.CLICKED if format.clicked else CornerOrder.STATED
        gathered.corner_orders.setdefault(key, CornerOrder.KNOWN if labels.options.as_is else order)
        if size := labels.sizes.get(claim.key):
            gathered.sizes.setdefault(key, size)
        by_name = format.named_for_split and naming.split_named(claim.file.stem)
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
    labels = gather(label_files(path), options=ReadOptions(as_is=True))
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


def _readings(
    sources: list[Source], options: ReadOptions, spool: Spool, gathered: LabelSet
) -> list[tuple[PurePath, Reading]]:
    found = []
    for source, reading in _read_each(sources, options, spool):
        if isinstance(reading, InputError):
            gathered.unreadable.append(str(reading))
        elif reading and reading.format == recognising.MANIFEST:
            gathered.splits |= reading.labels.splits
            gathered.exported = True
        else:
            found.append((source.name, reading))
    with_rows = {file.parent for file, reading in found if reading and _has_rows(reading)}
    kept = []
    for file, reading in found:
        if reading and _holds_labels(file, reading, among_rows=file.parent in with_rows):
            _count(reading, gathered)
            kept.append((file, reading))
        else:
            gathered.passed_over.append(file.as_posix())
    return kept


def _read_each(
    sources: list[Source], options: ReadOptions, spool: Spool
) -> list[tuple[Source, Reading | InputError | None]]:
    """Where files disagree the first counts: an export's own, then JSON, whose points aren't rounded."""
    ordered = sorted(
        sources, key=lambda one: (one.name.name not in (FULL_FILE, WEAK_FILE), one.name.suffix != ".json")
    )
    exports = {source.name.parent for source in sources if _is_manifest(source)}
    of_export = replace(options, as_is=True, rows=RowFormat.ICDAR2015, text_field="")
    neighbours = Neighbours()
    results: dict[int, Reading | InputError | None] = {}
    for is_second_pass in (False, True):
        neighbours.complete = is_second_pass
        for at, source in enumerate(ordered):
            if at in results:
                continue
            ours = bool(exports) and not exports.isdisjoint(source.name.parents)
            try:
                results[at] = recognising.read(source, of_export if ours else options, spool, neighbours)
            except InputError as error:
                results[at] = InputError(str(error))
            except Undecided:
                continue
    return [(source, results[at]) for at, source in enumerate(ordered)]


def _count(reading: Reading, gathered: LabelSet) -> None:
    labels = reading.labels
    # Each encoding gets its samples, however late its first file comes.
    if len(gathered.samples) < SAMPLES or reading.encoding not in ("", *gathered.encodings):
        gathered.samples += [text for text in _samples(labels) if text not in gathered.samples]
    gathered.formats[reading.format.name] += 1
    if reading.encoding:
        gathered.encodings[reading.encoding] += 1
    gathered.problems += labels.problems[: MAX_PROBLEMS - len(gathered.problems)]
    gathered.problem_count += labels.problem_count
    gathered.left_out.update(labels.left_out)
    gathered.untouched += labels.untouched
    gathered.difficult_with_text += labels.difficult_with_text


def _samples(labels: Labels) -> list[str]:
    """Texts of its first photos, those that depend on the encoding first."""
    each = (label for kind in Labels.KINDS for label in islice(getattr(labels, kind).values(), SAMPLES))
    texts = dict.fromkeys(entry.text[:40] for label in each for entry in label if entry.text)
    return sorted(texts, key=str.isascii)[:SAMPLES]


def _has_rows(reading: Reading) -> bool:
    labels = reading.labels
    return reading.format.name in icdar.NAMES.values() and (
        any(labels.full.values()) or bool(labels.unfinished)
    )


def _holds_labels(file: PurePath, reading: Reading, among_rows: bool) -> bool:
    """Not the model's matches, the texts of crops, tasks that nobody did, or just any empty text file."""
    labels = reading.labels
    if reading.format.name in icdar.NAMES.values():
        return among_rows or icdar.is_named_as_one(file)
    if labels.photo_keys() or labels.problems or labels.untouched:
        return True
    # An export writes {} for the kind of label that it has none of.
    return reading.format.name == "LSVT" and file.name != MATCHES_FILE


def _splits_by_folder(readings: list[tuple[PurePath, Reading]]) -> dict[PurePath, str]:
    """One folder called "test" may be anyone's trial, so it takes two splits to make a layout."""
    found = {
        file: split
        for file, reading in readings
        if reading.format.keys is not Keys.CHOSEN
        and (split := next(filter(None, map(naming.split_named, reversed(file.parent.parts))), None))
    }
    return found if len(set(found.values())) > 1 else {}


def _merge(known: DiskDict[Any], key: str, given: DiskDict[Any], given_key: str) -> bool:
    """Take a file's label, if it has one of this kind. False if it differs from one that came before it."""
    if given_key not in given:
        return True
    if key not in known:
        known.link(key, given, given_key)
        return True
    earlier, label = known[key], given[given_key]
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
