"""The labels of a data set, gathered from its files."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from mlcore.formats import lsvt
from mlcore.messages import InputError
from mlcore.messages import gettext as _
from mlcore.sources import Source, sources_at

FULL_FILE = "labels.json"
WEAK_FILE = "keywords.json"
MANIFEST = "manifest.json"
MANIFEST_FORMAT = "streetscribe-lsvt"


@dataclass(slots=True)
class LabelSet(lsvt.Labels):
    splits: dict[str, Any] = field(default_factory=dict)
    formats: Counter[str] = field(default_factory=Counter)
    passed_over: list[str] = field(default_factory=list)
    sizes: dict[str, tuple[int, int]] = field(default_factory=dict)
    unreadable: list[str] = field(default_factory=list)
    """Why whole files were left out."""
    disputed: list[str] = field(default_factory=list)
    """The file and key of each label left out because an earlier file has another."""


def is_label_file(name: PurePath) -> bool:
    return name.suffix.lower() == ".json"


def label_files(path: Path) -> list[Source]:
    """The JSON files in a folder; or one file, with the manifest of the export that it is part of."""
    if path.is_dir():
        if found := [source for source in sources_at(path) if is_label_file(source.name)]:
            return found
        raise InputError(_("%(path)s holds no .json file.") % {"path": path})
    manifest = path.with_name(MANIFEST)
    exported = manifest.is_file() and MANIFEST_FORMAT.encode() in manifest.read_bytes()[:100]
    return sources_at(path) + (sources_at(manifest) if exported else [])


def gather(sources: Iterable[Source]) -> LabelSet:
    gathered = LabelSet()
    # Where files disagree the first counts, so those named as an export's own go before any beside them.
    for source in sorted(sources, key=lambda source: source.name.name not in (FULL_FILE, WEAK_FILE)):
        name = source.name.as_posix()
        try:
            try:
                data = source.read(lsvt.MAX_BYTES)
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
            document = lsvt.parse(data, name)
            if document.get("format") == MANIFEST_FORMAT:
                splits = document.get("splits")
                gathered.splits |= splits if isinstance(splits, dict) else {}
                continue
            labels = lsvt.read(document, name)
        except InputError as error:
            gathered.unreadable.append(str(error))
            continue
        gathered.problems += labels.problems
        _merge(gathered.full, labels.full, name, gathered.disputed)
        _merge(gathered.weak, labels.weak, name, gathered.disputed)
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
    return labels


def _merge(known: dict[str, Any], new: dict[str, Any], name: str, disputed: list[str]) -> None:
    for key, label in new.items():
        if known.setdefault(key, label) != label:
            disputed.append(f"{name}: {key}")
