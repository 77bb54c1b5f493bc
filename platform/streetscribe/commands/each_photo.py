"""What `read`, `match` and `glyph` share: going through a folder of photos, with one file to write."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from mlcore import photos
from mlcore.formats.photo_names import keys_for
from mlcore.io.sources import Source, list_sources, require_photos
from mlcore.messages import InputError
from mlcore.networks.threads import map_photos

Result = TypeVar("Result")


def keyed_photos(place: Path) -> dict[str, Source]:
    sources = require_photos(list_sources(place), place)
    return dict(zip(keys_for([source.name for source in sources]), sources, strict=True))


def out_file(arguments: Namespace) -> Path:
    out: Path = arguments.out
    if out.is_dir():
        raise InputError(f"{out} is a folder; --out takes a file.")
    out.parent.mkdir(parents=True, exist_ok=True)
    return out


def process(
    sources: Mapping[str, Source], function: Callable[[str, bytes], Result]
) -> Iterator[tuple[str, Result]]:
    """Yield each key with the function's result for its file. A broken photo is reported and skipped."""

    def work(key: str) -> Result | InputError:
        try:
            return function(key, sources[key].read(photos.MAX_BYTES))
        except InputError as error:
            return error

    done, any_read = map_photos(work, sources), False
    shown = tqdm(done, total=len(sources), unit=" photos", disable=None, leave=False)
    for key, result in zip(sources, shown, strict=True):
        if isinstance(result, InputError):
            warn(sources[key], str(result))
        else:
            any_read = True
            yield key, result
    if not any_read:
        raise InputError("No photo could be read.")


def warn(source: Source, what: str) -> None:
    tqdm.write(f"{source.name}: {what}", file=sys.stderr)
