"""Reading all the label files of a data set into one `LabelSet`."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from itertools import islice
from pathlib import Path, PurePath
from typing import Any

from mlcore.formats import detect_format, guesses, icdar, label_assignment, parsing, photo_names, sign_sheet
from mlcore.formats.detect_format import MANIFEST_FORMAT, KeyKind, ParsedFile
from mlcore.formats.disk_collections import DiskDict, ValueStore
from mlcore.formats.file_labels import MAX_PROBLEMS, Labels, ReadOptions, RowFormat
from mlcore.formats.folder_stats import FolderStats, NeedsFolderStats
from mlcore.formats.lsvt import FULL_FILE, MATCHES_FILE, WEAK_FILE
from mlcore.io.sources import Source, list_sources
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.regions import Region

__all__ = [
    "CHECKSUMS",
    "COLUMNS",
    "FULL_FILE",
    "MANIFEST",
    "MANIFEST_FORMAT",
    "WEAK_FILE",
    "CornerOrder",
    "LabelSet",
    "is_label_file",
    "label_files",
    "read_labels",
    "read_strict",
    "tool_crops",
]

MANIFEST = "manifest.json"
CHECKSUMS = "SHA256SUMS"
COLUMNS = "columns.csv"
EXPORT_DEPTH = 3
"""How many folders deep an export keeps a label file."""
SAMPLES = 5
DEFAULT_OPTIONS = ReadOptions()
ROUNDING = 1.0
"""Largest difference, in pixels, between two files' copies of a point: some tools cut off the fraction."""
_CROP = re.compile(r".+_crop_\d+\.(jpg|png)")


class CornerOrder(Enum):
    """How far a polygon's first point can be trusted to be its text's top left."""

    CLICKED = auto()
    STATED = auto()
    """The format says so, though converted files often don't keep to it."""
    KNOWN = auto()


class LabelSet(Labels):
    def __init__(self, store: ValueStore) -> None:
        super().__init__(store)
        self.formats: Counter[str] = Counter()
        self.encodings: Counter[str] = Counter()
        """How many files were read in each format, and in each encoding."""
        self.samples: list[str] = []
        """A few sample texts, from which a person can tell whether the files were decoded correctly."""
        self.corner_orders: dict[str, CornerOrder] = {}
        self.passed_over: list[str] = []
        """Files that hold no labels of photos, and are not meant to."""
        self.unreadable: list[str] = []
        """An error message for each file that could not be read."""
        self.disputed: list[str] = []
        """The file and key of each label left out because an earlier file has another."""
        self.exported = False
        """Whether the manifest of one of our own exports is among the files."""


def is_label_file(name: PurePath) -> bool:
    return name.suffix.lower() in detect_format.SUFFIXES


def tool_crops(names: Sequence[PurePath]) -> set[PurePath]:
    """The crops of lines that PPOCRLabel and X-AnyLabeling save, which are no photos of their own."""
    return {name for name in names if name.parent.name == "crop_img" and _CROP.fullmatch(name.name)}


def label_files(path: Path) -> list[Source]:
    """List the label files at a path, with the manifest and checksums of the export that they belong to."""
    if path.is_dir():
        everything = list_sources(path)
        if found := [source for source in everything if is_label_file(source.name)]:
            named = {source.name for source in found}
            beside = [source for source in everything if source.name.name == CHECKSUMS]
            return found + (beside if PurePath(MANIFEST) in named else beside + export_files(path))
        raise InputError(
            _("%(path)s holds no label file (%(suffixes)s).")
            % {"path": path, "suffixes": ", ".join(detect_format.SUFFIXES)}
        )
    return list_sources(path) + export_files(path)


def export_files(path: Path) -> list[Source]:
    """Return the manifest and checksums of the Streetscribe export that contains the path, if any."""
    for folder in path.resolve().parents[:EXPORT_DEPTH]:
        if (manifest := folder / MANIFEST).is_file() and _is_manifest(*list_sources(manifest)):
            return [
                one
                for name in (MANIFEST, CHECKSUMS)
                if (folder / name).is_file()
                for one in list_sources(folder / name)
            ]
    return []


def _is_manifest(source: Source) -> bool:
    if source.name.name != MANIFEST:
        return False
    with suppress(InputError), source.opened(parsing.MAX_BYTES) as file:
        return MANIFEST_FORMAT.encode() in file.read(100)
    return False


def read_labels(
    sources: Iterable[Source],
    photos: Sequence[PurePath] = (),
    *,
    apart: bool = False,
    options: ReadOptions = DEFAULT_OPTIONS,
) -> LabelSet:
    """Read and merge label files. The photos' names tell apart photos with the same stem, by their folders.

    `apart` says that the files didn't come with the photos, so a shared stem alone proves little.
    """
    gathered = LabelSet(store := ValueStore())
    parsed_files = _parse_label_files(list(sources), options, store, gathered)
    listed, described = dict(gathered.splits), gathered.photo_fields
    gathered.photo_fields = {}
    by_folder = _splits_by_folder(parsed_files)
    refs = [
        label_assignment.LabelRef(file, parsed, key)
        for file, parsed in parsed_files
        for key in parsed.labels.photo_keys()
    ]
    for key, ref in label_assignment.assign_keys(refs, photos, apart):
        labels, format = ref.parsed.labels, ref.parsed.format
        agrees = [
            _merge(getattr(gathered, kind), key, getattr(labels, kind), ref.key) for kind in Labels.KINDS
        ]
        if not all(agrees):
            gathered.disputed.append(f"{ref.file.as_posix()}: {ref.key}")
            continue
        order = CornerOrder.CLICKED if format.in_click_order else CornerOrder.STATED
        gathered.corner_orders.setdefault(key, CornerOrder.KNOWN if labels.options.as_is else order)
        if size := labels.sizes.get(ref.key):
            gathered.sizes.setdefault(key, size)
        if values := described.get(ref.stem) or labels.photo_fields.get(ref.key):
            gathered.photo_fields.setdefault(key, values)
        by_name = format.named_for_split and photo_names.split_in_name(ref.file.stem)
        if split := listed.get(ref.stem) or labels.splits.get(ref.key) or by_name or by_folder.get(ref.file):
            gathered.splits.setdefault(key, split)
    return gathered


def read_strict(path: Path) -> LabelSet:
    """Read the labels at a path, and raise on any problem.

    In scoring, a skipped entry would change the result.
    """
    labels = read_labels(label_files(path), options=ReadOptions(as_is=True))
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


def _parse_label_files(
    sources: list[Source], options: ReadOptions, store: ValueStore, gathered: LabelSet
) -> list[tuple[PurePath, ParsedFile]]:
    found = []
    for source, parsed in _parse_each(sources, options, store):
        if isinstance(parsed, InputError):
            gathered.unreadable.append(str(parsed))
        elif parsed and parsed.format == detect_format.MANIFEST:
            gathered.splits |= parsed.labels.splits
            gathered.photo_fields |= parsed.labels.photo_fields
            gathered.declared = parsed.labels.declared or gathered.declared
            _add_findings(parsed.labels, gathered)
            gathered.exported = True
        else:
            found.append((source.name, parsed))
    with_rows = {file.parent for file, parsed in found if parsed and _has_rows(parsed)}
    kept = []
    for file, parsed in found:
        if parsed and _holds_labels(file, parsed, among_rows=file.parent in with_rows):
            _add_statistics(parsed, gathered)
            kept.append((file, parsed))
        else:
            gathered.passed_over.append(file.as_posix())
    return kept


def _parse_each(
    sources: list[Source], options: ReadOptions, store: ValueStore
) -> list[tuple[Source, ParsedFile | InputError | None]]:
    """Parse every file, in order of precedence: an export's own, then JSON, whose points aren't rounded."""
    ordered = sorted(
        sources, key=lambda one: (one.name.name not in (FULL_FILE, WEAK_FILE), one.name.suffix != ".json")
    )
    exports = {source.name.parent for source in sources if _is_manifest(source)}
    of_export = replace(options, as_is=True, rows=RowFormat.ICDAR2015, text_field="")
    folder_stats = FolderStats()
    results: dict[int, ParsedFile | InputError | None] = {}
    for is_second_pass in (False, True):
        folder_stats.complete = is_second_pass
        for at, source in enumerate(ordered):
            if at in results:
                continue
            ours = bool(exports) and not exports.isdisjoint(source.name.parents)
            if source.name.name in (COLUMNS, sign_sheet.FILE) and source.name.parent in exports:
                results[at] = None
                continue
            try:
                results[at] = detect_format.parse_file(
                    source, of_export if ours else options, store, folder_stats
                )
            except InputError as error:
                # A traceback would keep the file's content in memory.
                error.__context__, results[at] = None, error.with_traceback(None)
            except NeedsFolderStats:
                continue
    outcomes = {
        at: (ordered[at].name, result.labels.guesses if isinstance(result, ParsedFile) else result)
        for at, result in results.items()
        if result is not None
    }
    results.update(guesses.refuted(outcomes))
    return [(source, results[at]) for at, source in enumerate(ordered)]


def _add_statistics(parsed: ParsedFile, gathered: LabelSet) -> None:
    labels = parsed.labels
    # Each encoding gets its samples, however late its first file comes.
    if len(gathered.samples) < SAMPLES or parsed.encoding not in ("", *gathered.encodings):
        gathered.samples += [text for text in _samples(labels) if text not in gathered.samples]
    gathered.formats[parsed.format.name] += 1
    if parsed.encoding:
        gathered.encodings[parsed.encoding] += 1
    _add_findings(labels, gathered)


def _add_findings(labels: Labels, gathered: LabelSet) -> None:
    gathered.problems += labels.problems[: MAX_PROBLEMS - len(gathered.problems)]
    gathered.problem_count += labels.problem_count
    gathered.grouped += labels.grouped
    for key, found in labels.found.items():
        gathered.found[key].merge(found)
    gathered.left_out.update(labels.left_out)
    gathered.untouched += labels.untouched
    gathered.difficult_with_text += labels.difficult_with_text


def _samples(labels: Labels) -> list[str]:
    """Return sample texts from the first photos, non-ASCII ones first."""
    each = (label for kind in Labels.KINDS for label in islice(getattr(labels, kind).values(), SAMPLES))
    texts = dict.fromkeys(entry.text[:40] for label in each for entry in label if entry.text)
    return sorted(texts, key=str.isascii)[:SAMPLES]


def _has_rows(parsed: ParsedFile) -> bool:
    labels = parsed.labels
    return parsed.format.name in icdar.NAMES.values() and (
        any(labels.full.values()) or bool(labels.unfinished)
    )


def _holds_labels(file: PurePath, parsed: ParsedFile, among_rows: bool) -> bool:
    """Whether a file labels photos. Matches, texts of crops, untouched tasks and empty files don't."""
    labels = parsed.labels
    if parsed.format.name in icdar.NAMES.values():
        return among_rows or icdar.has_gt_prefix(file)
    if labels.photo_keys() or labels.problems or labels.untouched:
        return True
    # An export writes {} for the kind of label that it has none of.
    return parsed.format.name == "LSVT" and file.name != MATCHES_FILE


def _splits_by_folder(parsed_files: list[tuple[PurePath, ParsedFile]]) -> dict[PurePath, str]:
    """Map each file to the split that its folder names.

    A lone "test" folder may be a trial, so two must occur.
    """
    found = {
        file: split
        for file, parsed in parsed_files
        if parsed.format.keys is not KeyKind.CHOSEN
        and (split := next(filter(None, map(photo_names.split_in_name, reversed(file.parent.parts))), None))
    }
    return found if len(set(found.values())) > 1 else {}


def _merge(known: DiskDict[Any], key: str, given: DiskDict[Any], given_key: str) -> bool:
    """Copy a file's label of one kind into `known`. Return False if it conflicts with an earlier label."""
    if given_key not in given:
        return True
    if key not in known:
        known.link(key, given, given_key)
        return True
    earlier, label = known[key], given[given_key]
    return len(earlier) == len(label) and all(map(_is_same_entry, earlier, label))


def _is_same_entry(first: Any, second: Any) -> bool:
    if not isinstance(first, Region):
        return bool(first == second)
    return (first.text, first.illegible, len(first.points)) == (
        second.text,
        second.illegible,
        len(second.points),
    ) and all(
        abs(a - b) <= ROUNDING
        for a, b in zip(parsing.flatten(first.points), parsing.flatten(second.points), strict=True)
    )
