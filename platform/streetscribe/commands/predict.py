"""What `read` and `match` share: a model, a folder of photos, and an LSVT file to write."""

import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from tqdm import tqdm

from mlcore import photos
from mlcore.formats import lsvt
from mlcore.messages import InputError
from mlcore.networks import load_reader
from mlcore.networks.reader import Reader
from mlcore.regions import Region
from mlcore.sources import Source


def reader_for(project_name: str | None, number: int | None) -> Reader:
    if project_name is None:
        if number:
            raise InputError("--model needs --project.")
        return load_reader(None)
    from streetscribe.commands import site

    site.start()
    from annotation.learning import selectors
    from annotation.learning.models import ModelVersion
    from annotation.projects.selectors import named

    project = named(project_name)
    if number is None:
        return load_reader(selectors.folder_of(selectors.active_version(project)))
    try:
        version = selectors.version_numbered(project, number)
    except ModelVersion.DoesNotExist:
        raise InputError(f"The project has no model version {number}.") from None
    return load_reader(selectors.folder_of(version))


def out_file(arguments: Namespace) -> Path:
    out: Path = arguments.out
    if out.is_dir():
        raise InputError(f"{out} is a folder; --out takes a file.")
    out.parent.mkdir(parents=True, exist_ok=True)
    return out


def write_predictions(
    arguments: Namespace,
    sources: Mapping[str, Source],
    predict: Callable[[Reader, str, photos.Pixels], Sequence[Region]],
) -> None:
    """Write each photo's regions under its key. A broken photo is named, and the rest go on."""
    out = out_file(arguments)
    reader = reader_for(arguments.project, arguments.model)

    def work(key: str) -> Sequence[Region] | InputError:
        try:
            return predict(reader, key, photos.decode(sources[key].read(photos.MAX_BYTES)))
        except InputError as error:
            return error

    images = regions = 0
    results = tqdm(reader.map(work, sources), total=len(sources), unit=" photos", disable=None, leave=False)
    # An earlier file of this name stays until the new one is whole.
    with tempfile.TemporaryFile() as scratch:
        with lsvt.writer(scratch) as add:
            for key, result in zip(sources, results, strict=True):
                if isinstance(result, InputError):
                    tqdm.write(f"{sources[key].name}: {result}", file=sys.stderr)
                else:
                    add(key, result)
                    images, regions = images + 1, regions + len(result)
        if not images:
            raise InputError("No photo could be read.")
        scratch.seek(0)
        with out.open("wb") as file:
            shutil.copyfileobj(scratch, file)
    print(f"Wrote {regions} regions in {images} photos to {out}.")
