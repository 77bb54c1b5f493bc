"""Label files and exports that are kept in memory."""

import io
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from mlcore.formats import exports, label_set
from mlcore.formats.file_labels import ReadOptions
from mlcore.io.sources import Source
from mlcore.regions import Keyword, Region, as_points
from tests.pictures import HEIGHT, WIDTH, as_json, box, photo

BOX = as_points(box())
CURVE = as_points(
    [(10 + 10 * n, 10 + (n - 3) ** 2) for n in range(7)]
    + [(70 - 10 * n, 30 + (n - 3) ** 2) for n in range(7)]
)
MATCH = Region(BOX, "模型", score=0.75)
PHOTO = photo()


def gather(files, photos=(), **options):
    """A file is given as bytes, as text, or as what its JSON holds."""
    encoded = {
        name: data if isinstance(data, bytes) else data.encode() if isinstance(data, str) else as_json(data)
        for name, data in files.items()
    }
    sources = [Source(PurePath(name), len(data), partial(io.BytesIO, data)) for name, data in encoded.items()]
    return label_set.read_labels(sources, [PurePath(name) for name in photos], options=ReadOptions(**options))


def beyond_text(labels):
    """What the files hold that a project without fields or signs leaves out, with how often."""
    fields = Counter({("field", name): found.count for (_scope, name), found in labels.found.items()})
    return labels.left_out + fields + Counter({("group", ""): labels.grouped})


def undescribed(by_key):
    return {key: [replace(line, fields={}, sign=None) for line in lines] for key, lines in by_key.items()}


def item(stem, lines=None, keywords=None, split="train", matches=()):
    return exports.ExportItem(
        PurePath(f"{stem}.jpg"), split, WIDTH, HEIGHT, lambda: PHOTO, lines, keywords, matches
    )


def export(format, items):
    """The files by name, and the losses by code."""
    files = {}

    def put(name, file):
        assert name not in files
        files[name] = file.read()

    return files, {loss.code: loss for loss in exports.write(format, iter(items), put)}


def read_back(files):
    return gather(
        {name: data for name, data in files.items() if label_set.is_label_file(PurePath(name))}, as_is=True
    )


ONE_OF_EACH = [
    item("quad", [Region(BOX, "欢迎 光临")]),
    item("curve", [Region(CURVE, "弯")], split="val"),
    item("illegible", [Region(BOX, illegible=True)], split="test"),
    item("blank", [], split="val"),
    item("weak", None, [Keyword("模型", BOX)], matches=[MATCH]),
]
