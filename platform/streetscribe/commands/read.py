from argparse import Namespace

from streetscribe.commands.each_photo import keyed_photos
from streetscribe.commands.predict import write_predictions


def run(arguments: Namespace) -> None:
    write_predictions(
        arguments,
        keyed_photos(arguments.images),
        lambda reader, _key, pixels: reader.read(pixels),
        with_names=not arguments.no_names,
    )
