from argparse import Namespace

import orjson

from mlcore import photos
from mlcore.glyphs.lookup import look_up
from streetscribe.commands import each_photo, site


def run(arguments: Namespace) -> None:
    sources, out = each_photo.keyed_photos(arguments.images), each_photo.out_file(arguments)
    site.start()
    from annotation.glyphs import indexes
    from annotation.projects.selectors import named

    fonts = list(named(arguments.project).fonts.all()) if arguments.project else []
    with site.progress_bar("Indexing the fonts, once") as watch:
        index = indexes.build(fonts, watch)

    def candidates(_key: str, data: bytes) -> list[str]:
        pixels = photos.decode(data, background="grey")  # Black and white ink both show on it.
        return [one.text for one in look_up(index, pixels, any_rotation=arguments.any_rotation)]

    found = {}
    for key, texts in each_photo.process(sources, candidates):
        found[key] = texts
        if not texts:
            each_photo.warn(sources[key], "no shape found")
    out.write_bytes(orjson.dumps(found, option=orjson.OPT_APPEND_NEWLINE))
    print(f"Wrote candidates for {sum(map(bool, found.values()))} of {len(sources)} photos to {out}.")
