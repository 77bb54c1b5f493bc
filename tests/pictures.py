"""Small photos and labels for tests."""

import io
import json

import numpy as np
from PIL import ExifTags, Image

WIDTH, HEIGHT = 96, 64


def picture(seed=0):
    """Blotches that are no near-duplicate of another seed's."""
    blotches = np.random.default_rng(seed).integers(0, 256, (8, 12, 3), dtype=np.uint8)
    return Image.fromarray(blotches).resize((WIDTH, HEIGHT), Image.Resampling.BILINEAR)


def encoded(image, kind="JPEG", orientation=None, **options):
    if orientation:
        options["exif"] = Image.Exif()
        options["exif"][ExifTags.Base.Orientation] = orientation
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def photo(seed=0, **options):
    return encoded(picture(seed), **options)


def box(left=10, top=10, right=50, bottom=30):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def line(text="招牌", points=None, illegible=False):
    """As the API has it."""
    return {"points": points or box(), "text": text, "illegible": illegible}


def lsvt_line(text="招牌", points=None, illegible=False):
    return {"points": points or box(), "transcription": text, "illegibility": illegible}


def as_json(document):
    return json.dumps(document, ensure_ascii=False).encode()


def write_files(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder
