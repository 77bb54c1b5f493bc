"""Assigning each label to a photo, when label files come from several tools and folders."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from mlcore.formats import icdar, label_studio_uploads
from mlcore.formats.detect_format import KeyKind, ParsedFile
from mlcore.formats.file_labels import RowFormat
from mlcore.formats.photo_names import NameIndex
from mlcore.photos import is_photo


@dataclass(frozen=True, slots=True)
class LabelRef:
    """A reference to one label in a parsed file, by the key that the file gives its photo."""

    file: PurePath
    parsed: ParsedFile
    key: str

    @property
    def path(self) -> PurePath:
        upload = label_studio_uploads.parse_upload_path(self.key)
        return PurePath(upload.stored_name if upload else self.key.replace("\\", "/"))

    @property
    def stem(self) -> str:
        if self.parsed.format.keys is not KeyKind.PATHS:
            return self.key
        path = self.path
        return path.stem if is_photo(path) else path.name


def assign_keys(
    refs: Sequence[LabelRef], photos: Sequence[PurePath], apart: bool
) -> Iterator[tuple[str, LabelRef]]:
    """Yield each label with a key for `NameIndex`. Among labels with one key, the likeliest comes first.

    A tool's folders are seldom those of the import, so the key is the stem unless that is shared, or the
    label names a folder that holds other photos. For files that come `apart`, every stated folder counts.
    """
    index, folders = NameIndex(photos), {photo.parent.name for photo in photos} - {""}
    by_stem = defaultdict(list)
    uploaded = []
    for ref in refs:
        if upload := label_studio_uploads.parse_upload_path(ref.key):
            uploaded.append((ref, upload))
        else:
            by_stem[_photo_stem(ref, index)].append(ref)
    yield from _assign_upload_keys(uploaded, photos, index)
    for stem, rivals in by_stem.items():
        chosen = all(ref.parsed.format.keys is KeyKind.CHOSEN for ref in rivals)
        fitting = [] if chosen else [photos[at] for at in index.find(stem)]
        distinct = _name_different_photos(rivals)
        if len(fitting) == 1 and len(rivals) > 1:
            rivals.sort(key=lambda ref: _path_similarity(ref, fitting[0]), reverse=True)
        for ref in rivals:
            if ref.parsed.format.keys is KeyKind.CHOSEN:
                yield ref.key, ref
            elif len(fitting) > 1 and (photo := _most_similar_photo(ref, fitting)):
                yield photo.as_posix(), ref
            elif len(fitting) == 1 and (folder := _conflicting_folder(ref, fitting[0], folders, apart)):
                yield f"{folder}/{stem}", ref
            else:
                yield ref.key if distinct or len(fitting) > 1 else stem, ref


def _photo_stem(ref: LabelRef, index: NameIndex) -> str:
    """Return the stem of the label's photo. CTW1500's test set has the lines of 1001.jpg in 0001001.txt."""
    stem = ref.stem
    is_padded = ref.parsed.format.keys is KeyKind.STEMS and re.fullmatch(r"000\d{4}", stem)
    is_ctw = is_padded and ref.parsed.format.name == icdar.NAMES[RowFormat.POLYGON]
    return stem[3:] if is_ctw and not index.find(stem) else stem


def _assign_upload_keys(
    uploaded: list[tuple[LabelRef, label_studio_uploads.Upload]], photos: Sequence[PurePath], index: NameIndex
) -> Iterator[tuple[str, LabelRef]]:
    """Yield keys for Label Studio uploads. They lose their folders, so the label file's location decides."""
    counts = Counter((ref.file, upload.name) for ref, upload in uploaded)
    for ref, upload in uploaded:
        fitting = [photos[at] for at in index.find(ref.key)]
        in_own_folders = len({photo.parent for photo in fitting}) == len(fitting) > 1
        photo = (
            _most_similar_photo(ref, fitting)
            if in_own_folders and counts[ref.file, upload.name] == 1
            else None
        )
        yield photo.as_posix() if photo else ref.key, ref


def _conflicting_folder(ref: LabelRef, photo: PurePath, folders: set[str], apart: bool) -> str | None:
    """Return the folder that the label requires, if this photo lies outside it."""
    stated = ref.path.parent.name.strip(".") if ref.parsed.format.keys is KeyKind.PATHS else ""
    folder = stated or ref.file.parent.name
    binding = folder in folders or (apart and bool(stated))
    return folder if binding and photo.parent.parts and folder not in photo.parent.parts else None


def _name_different_photos(rivals: list[LabelRef]) -> bool:
    """Whether the labels' paths name different photos.

    They can be one only if each is a suffix of the longest.
    """
    paths = [ref.path.parts for ref in rivals if ref.parsed.format.keys is KeyKind.PATHS]
    paths = [tuple(part for part in path if part != "..") for path in paths]
    longest = max(paths, key=len, default=())
    return any(path != longest[len(longest) - len(path) :] for path in paths)


def _most_similar_photo(ref: LabelRef, photos: list[PurePath]) -> PurePath | None:
    best, second = sorted(photos, key=lambda photo: _path_similarity(ref, photo), reverse=True)[:2]
    return best if _path_similarity(ref, best) > _path_similarity(ref, second) else None


def _path_similarity(ref: LabelRef, photo: PurePath) -> tuple[bool, int, bool]:
    """Return a sort key for how near the photo is: beside the label file, or in a similarly named folder."""
    if ref.parsed.format.keys is KeyKind.CHOSEN:
        return True, 2**31, True
    stated = ref.path if ref.parsed.format.keys is KeyKind.PATHS else PurePath(photo.name)
    named = ref.file.with_suffix("") if ref.parsed.format.named_for_split else ref.file.parent
    shared = (_words(named) | _words(stated.parent)) & _words(photo.parent)
    return ref.file.parent / stated == photo, len(shared), stated.name == photo.name


def _words(folder: PurePath) -> set[str]:
    """Return a folder path's words and whole names, so that day_1 fits day_1 better than day_1_b."""
    names = [part.casefold() for part in folder.parts]
    return {f"/{name}" for name in names} | {word for name in names for word in re.findall(r"[^\W_]+", name)}
