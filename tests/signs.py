"""Generated shop signs as files to import, for tests in which a model has to read something."""

from functools import cache

from PIL import Image

from mlcore.formats import lsvt
from mlcore.synth import signs
from tests.pictures import as_json, encoded

sign = cache(signs.generate)


def sign_files(full=(), weak=(), bare=()):
    """The photos of all the seeds, with full labels for some and keywords for others."""
    files = {
        f"sign_{seed}.jpg": encoded(Image.fromarray(sign(seed).pixels)) for seed in (*full, *weak, *bare)
    }
    if full:
        files["labels.json"] = as_json(
            {f"sign_{seed}": list(map(lsvt.entry, sign(seed).lines)) for seed in full}
        )
    if weak:
        files["keywords.json"] = as_json({f"sign_{seed}": [lsvt.entry(sign(seed).keyword)] for seed in weak})
    return files
