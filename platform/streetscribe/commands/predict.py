"""What `read` and `match` share: a model, a folder of photos, and an LSVT file to write."""

import shutil
import tempfile
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence

from mlcore import photos
from mlcore.formats import lsvt
from mlcore.io.sources import Source
from mlcore.messages import InputError
from mlcore.networks.reader import Reader
from mlcore.networks.registry import load_reader
from mlcore.regions import Region
from streetscribe.commands import each_photo


def reader_for(project_name: str | None, number: int | None, *, with_names: bool = False) -> Reader:
    if project_name is None:
        if number:
            raise InputError("--model needs --project.")
        return load_reader(None)
    from streetscribe.commands import site

    site.start()
    from annotation.learning import selectors
    from annotation.learning.models import ModelVersion
    from annotation.names import lookup
    from annotation.projects.selectors import named

    project = named(project_name)
    try:
        version = (
            selectors.active_version(project)
            if number is None
            else selectors.version_numbered(project, number)
        )
    except ModelVersion.DoesNotExist:
        raise InputError(f"The project has no model version {number}.") from None
    names = lookup.for_reading(project.pk) if with_names else None
    return load_reader(selectors.folder_of(version)).with_unit(project.unit).with_names(names)


def write_predictions(
    arguments: Namespace,
    sources: Mapping[str, Source],
    predict: Callable[[Reader, str, photos.Pixels], Sequence[Region]],
    *,
    with_names: bool = False,
) -> None:
    """Write each photo's regions under its key."""
    out = each_photo.out_file(arguments)
    reader = reader_for(arguments.project, arguments.model, with_names=with_names)
    found = each_photo.process(sources, lambda key, data: predict(reader, key, photos.decode(data)))
    images = regions = 0
    # An earlier file of this name stays until the new one is whole.
    with tempfile.TemporaryFile() as scratch:
        with lsvt.writer(scratch) as add:
            for key, result in found:
                add(key, result)
                images, regions = images + 1, regions + len(result)
        scratch.seek(0)
        with out.open("wb") as file:
            shutil.copyfileobj(scratch, file)
    print(f"Wrote {regions} regions in {images} photos to {out}.")
