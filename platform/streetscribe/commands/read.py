from argparse import Namespace

from mlcore.formats.naming import keys_for
from mlcore.sources import photos_among, sources_at
from streetscribe.commands.predict import write_predictions


def run(arguments: Namespace) -> None:
    sources = photos_among(sources_at(arguments.images), arguments.images)
    keyed = dict(zip(keys_for([source.name for source in sources]), sources, strict=True))
    write_predictions(arguments, keyed, lambda reader, _key, pixels: reader.read(pixels))
