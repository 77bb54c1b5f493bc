import sys
from argparse import Namespace

from mlcore import matching
from mlcore.formats import label_set
from mlcore.formats.photo_names import NameIndex
from mlcore.io.sources import list_sources, require_photos
from mlcore.messages import InputError
from streetscribe.commands.predict import write_predictions


def run(arguments: Namespace) -> None:
    sources = require_photos(list_sources(arguments.images), arguments.images)
    labels = label_set.read_strict(arguments.keywords)
    keywords = labels.weak
    index = NameIndex([source.name for source in sources])
    found = {key: index.find(key) for key in keywords}
    keyed = {key: sources[positions[0]] for key, positions in found.items() if len(positions) == 1}
    full = sorted(key for key, lines in labels.full.items() if lines and key not in keywords)
    left_out = f' Entries with "points" and not "mask" are full labels: {", ".join(full[:5])}.' * bool(full)
    if not keyed:
        raise InputError(
            f"{arguments.keywords} has no keywords for the photos in {arguments.images}.{left_out}"
        )
    if left_out:
        print(f"{len(full)} photos are left out.{left_out}", file=sys.stderr)
    for key in sorted(found.keys() - keyed.keys()):
        print(f'"{key}" fits {"several photos" if found[key] else "no photo"}.', file=sys.stderr)
    write_predictions(
        arguments, keyed, lambda reader, key, pixels: matching.match(reader, pixels, keywords[key])
    )
