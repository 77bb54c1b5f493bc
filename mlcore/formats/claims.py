"""Which photo each file's label is for, where files come from several tools and folders."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from mlcore.formats import icdar, uploads
from mlcore.formats.file_labels import RowFormat
from mlcore.formats.naming import NameIndex
from mlcore.formats.recognising import Keys, Reading
from mlcore.photos import is_photo


@dataclass(frozen=True, slots=True)
class Claim:
    """That a file labels what it calls `key`."""

    file: PurePath
    reading: Reading
    key: str

    @property
    def path(self) -> PurePath:
        upload = uploads.upload_at(self.key)
        return PurePath(upload.stored_name if upload else self.key.replace("\\", "/"))

    @property
    def stem(self) -> str:
        if self.reading.format.keys is not Keys.PATHS:
            return self.key
        path = self.path
        return path.stem if is_photo(path) else path.name


def keyed(claims: Sequence[Claim], photos: Sequence[PurePath], apart: bool) -> Iterator[tuple[str, Claim]]:
    """Each claim with a key for `NameIndex`. Of those with one key, the likeliest comes first.

    A tool's folders are seldom those of the import, so the key is the stem unless that is shared, or the
    claim names a folder that holds other photos. For files that come `apart`, every stated folder counts.
    """
    index, folders = NameIndex(photos), {photo.parent.name for photo in photos} - {""}
    by_stem = defaultdict(list)
    uploaded = []
    for claim in claims:
        if upload := uploads.upload_at(claim.key):
            uploaded.append((claim, upload))
        else:
            by_stem[_photo_stem(claim, index)].append(claim)
    yield from _keyed_uploads(uploaded, photos, index)
    for stem, rivals in by_stem.items():
        chosen = all(claim.reading.format.keys is Keys.CHOSEN for claim in rivals)
        fitting = [] if chosen else [photos[at] for at in index.find(stem)]
        distinct = _name_several(rivals)
        if len(fitting) == 1 and len(rivals) > 1:
            rivals.sort(key=lambda claim: _nearness(claim, fitting[0]), reverse=True)
        for claim in rivals:
            if claim.reading.format.keys is Keys.CHOSEN:
                yield claim.key, claim
            elif len(fitting) > 1 and (photo := _nearest(claim, fitting)):
                yield photo.as_posix(), claim
            elif len(fitting) == 1 and (folder := _other_folder(claim, fitting[0], folders, apart)):
                yield f"{folder}/{stem}", claim
            else:
                yield claim.key if distinct or len(fitting) > 1 else stem, claim


def _photo_stem(claim: Claim, index: NameIndex) -> str:
    """CTW1500's test set has the lines of 1001.jpg in 0001001.txt."""
    stem = claim.stem
    is_padded = claim.reading.format.keys is Keys.STEMS and re.fullmatch(r"000\d{4}", stem)
    is_ctw = is_padded and claim.reading.format.name == icdar.NAMES[RowFormat.POLYGON]
    return stem[3:] if is_ctw and not index.find(stem) else stem


def _keyed_uploads(
    uploaded: list[tuple[Claim, uploads.Upload]], photos: Sequence[PurePath], index: NameIndex
) -> Iterator[tuple[str, Claim]]:
    """An upload has lost its folder, and some of its name. Only a file's own place can tell two apart."""
    counts = Counter((claim.file, upload.name) for claim, upload in uploaded)
    for claim, upload in uploaded:
        fitting = [photos[at] for at in index.find(claim.key)]
        in_own_folders = len({photo.parent for photo in fitting}) == len(fitting) > 1
        photo = _nearest(claim, fitting) if in_own_folders and counts[claim.file, upload.name] == 1 else None
        yield photo.as_posix() if photo else claim.key, claim


def _other_folder(claim: Claim, photo: PurePath, folders: set[str], apart: bool) -> str | None:
    """The folder in which the claim's photo must lie, unless this one does."""
    stated = claim.path.parent.name.strip(".") if claim.reading.format.keys is Keys.PATHS else ""
    folder = stated or claim.file.parent.name
    binding = folder in folders or (apart and bool(stated))
    return folder if binding and photo.parent.parts and folder not in photo.parent.parts else None


def _name_several(rivals: list[Claim]) -> bool:
    """Paths can be one photo's only if each is the end of the longest."""
    paths = [claim.path.parts for claim in rivals if claim.reading.format.keys is Keys.PATHS]
    paths = [tuple(part for part in path if part != "..") for path in paths]
    longest = max(paths, key=len, default=())
    return any(path != longest[len(longest) - len(path) :] for path in paths)


def _nearest(claim: Claim, photos: list[PurePath]) -> PurePath | None:
    best, second = sorted(photos, key=lambda photo: _nearness(claim, photo), reverse=True)[:2]
    return best if _nearness(claim, best) > _nearness(claim, second) else None


def _nearness(claim: Claim, photo: PurePath) -> tuple[bool, int, bool]:
    """Beside the file, or else in folders named alike, as train/gt and train/images are."""
    if claim.reading.format.keys is Keys.CHOSEN:
        return True, 2**31, True
    stated = claim.path if claim.reading.format.keys is Keys.PATHS else PurePath(photo.name)
    named = claim.file.with_suffix("") if claim.reading.format.named_for_split else claim.file.parent
    shared = (_words(named) | _words(stated.parent)) & _words(photo.parent)
    return claim.file.parent / stated == photo, len(shared), stated.name == photo.name


def _words(folder: PurePath) -> set[str]:
    """Whole names count as well as their words, so that day_1 is nearer to itself than to day_1_b."""
    names = [part.casefold() for part in folder.parts]
    return {f"/{name}" for name in names} | {word for name in names for word in re.findall(r"[^\W_]+", name)}
