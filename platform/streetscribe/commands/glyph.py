import sys
from argparse import Namespace

import orjson
from tqdm import tqdm

from mlcore import photos
from mlcore.formats.naming import keys_for
from mlcore.glyphs.lookup import look_up
from mlcore.messages import InputError
from mlcore.networks.threads import cores, map_ahead
from mlcore.sources import Source, photos_among, sources_at
from streetscribe.commands import site
from streetscribe.commands.predict import out_file


def run(arguments: Namespace) -> None:
    sources = photos_among(sources_at(arguments.images), arguments.images)
    out = out_file(arguments)
    site.start()
    from annotation.glyphs import indexes
    from annotation.projects.selectors import named

    fonts = list(named(arguments.project).fonts.all()) if arguments.project else []
    with site.progress_bar("Indexing the fonts, once") as watch:
        index = indexes.build(fonts, watch)

    def work(source: Source) -> list[str] | InputError:
        try:
            pixels = photos.decode(
                source.read(photos.MAX_BYTES), ground="grey"
            )  # Black and white ink both show on it.
        except InputError as error:
            return error
        return [one.text for one in look_up(index, pixels, any_rotation=arguments.any_rotation)]

    found = {}
    results = tqdm(
        map_ahead(work, sources, cores()), total=len(sources), unit=" images", disable=None, leave=False
    )
    for key, source, result in zip(
        keys_for([source.name for source in sources]), sources, results, strict=True
    ):
        if isinstance(result, list):
            found[key] = result
        if isinstance(result, InputError) or not result:
            tqdm.write(f"{source.name}: {result or 'no shape found'}", file=sys.stderr)
    if not found:
        raise InputError("No image could be read.")
    out.write_bytes(orjson.dumps(found, option=orjson.OPT_APPEND_NEWLINE))
    print(f"Wrote candidates for {sum(map(bool, found.values()))} of {len(sources)} images to {out}.")
