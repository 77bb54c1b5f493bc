"""Copies of photos with their faces and plates blurred, upright and with no metadata."""

import io
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath

from PIL import Image
from tqdm import tqdm

from mlcore import copies, photos
from mlcore.io.sources import Source, list_sources, require_photos
from mlcore.messages import InputError
from mlcore.privacy.covers import Cover, blurred, blurred_copy
from mlcore.privacy.detector import PrivacyDetector, load_detector

OTHER_FORMATS = {".webp": "WEBP", ".bmp": "BMP", ".tif": "TIFF", ".tiff": "TIFF"}
"""The formats, besides JPEG and PNG, that a copy keeps. Any other photo becomes a JPEG."""
KEPT_SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", *OTHER_FORMATS}


def run(arguments: Namespace) -> None:
    images: Path = arguments.images
    out: Path = arguments.out
    sources = require_photos(list_sources(images), images)
    targets = [out / name for name in _names_of_copies([source.name for source in sources])]
    _check_out(out, targets, images, sources)
    detector = load_detector()

    def work(index: int) -> list[Cover] | InputError:
        try:
            data, covers = _blur_photo(sources[index], detector)
        except InputError as error:
            return error
        _write(targets[index], data)
        return covers

    written, kinds = 0, Counter[str]()
    results = detector.map(work, range(len(sources)))
    bar = tqdm(results, total=len(sources), unit=" photos", disable=None, leave=False)
    for source, result in zip(sources, bar, strict=True):
        if isinstance(result, InputError):
            tqdm.write(f"{source.name}: {result}", file=sys.stderr)
        else:
            written += 1
            kinds.update(cover.kind for cover in result)
    if not written:
        raise InputError("No photo could be read.")
    print(f"Wrote {written} photos to {out}. Blurred as faces: {kinds['face']}; as plates: {kinds['plate']}.")


def _names_of_copies(names: Sequence[PurePath]) -> list[PurePath]:
    """Return each copy's name: a.heic becomes a.jpg or, if another photo has that name, a.heic.jpg."""
    taken = {str(name).casefold() for name in names}
    result = []
    for name in names:
        if name.suffix.lower() not in KEPT_SUFFIXES:
            new = name.with_suffix(".jpg")
            while str(new).casefold() in taken:
                new = new.with_name(f"{new.stem}{name.suffix}.jpg")
            taken.add(str(new).casefold())
            name = new
        result.append(name)
    return result


def _check_out(out: Path, targets: Sequence[Path], images: Path, sources: Sequence[Source]) -> None:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file; --out takes a folder.")
    originals = [images / source.name for source in sources] if images.is_dir() else [images]
    # Links, and file systems that ignore case, give one file several paths.
    files = {_identity(path) for path in [images, *originals] if path.exists()}
    if any(path.exists() and _identity(path) in files for path in [out, *targets]):
        raise InputError(f"Writing to {out} would overwrite the photos; name another folder.")


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _blur_photo(source: Source, detector: PrivacyDetector) -> tuple[bytes, list[Cover]]:
    original = source.read(photos.MAX_BYTES)
    if other := OTHER_FORMATS.get(source.name.suffix.lower()):
        pixels = photos.decode(original)
        covers, encoded = detector.find(pixels), io.BytesIO()
        options = {"quality": 95} if other == "WEBP" else {}
        Image.fromarray(blurred(pixels, covers)).save(encoded, other, **options)
        return encoded.getvalue(), covers
    clean = copies.clean_copy(original).data
    covers = detector.find(photos.decode(clean))
    return blurred_copy(clean, covers), covers


def _write(target: Path, data: bytes) -> None:
    # An interrupted run must not leave half a photo under a photo's name.
    partial = target.with_name(f"{target.name}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        partial.replace(target)
    except OSError as error:
        raise InputError(f"{target} can't be written: {error.strerror}.") from error
