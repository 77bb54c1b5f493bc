"""A trained model for use in other programs."""

from pathlib import Path

from mlcore.networks import weights
from mlcore.networks.csvt.files import GRAPHS, WEIGHTS_FILE
from mlcore.networks.manifest import FILE, Manifest

README = """\
# An End2End-PSL model, trained with Streetscribe

`characters.txt` lists the classes from 2 on, one a line. Class 0 ends a text, and 1 is never read.
`model.json` has the fitted settings, and `weights.safetensors` the weights of all three graphs.

1. `backbone.onnx` takes `picture`: RGB bytes, 1 x height x width x 3, with sides that are multiples of 32.
   For each cell of 4 x 4 pixels, `maps` has the probability of text, then x and y offsets in pixels from
   the cell's middle to its line's four corners, clockwise from the top left.
2. `encoder.onnx` takes `shared` from the backbone, and `grids`: lines x 8 x 64 x 2 places in the picture,
   with x and y from -1 to 1. A line fills as many columns as keep its aspect; set the rest to -3.
3. `decoder.onnx` makes one step. Give it `frames`, `keys` and `memory` from the encoder, and 0 as `previous`;
   then its own `next_memory`, and the first of its `classes`, until that is 0.

To match a keyword, give its characters as `previous` instead, and the one that follows as `wanted`.
It matches if the mean of `distance` over its characters is at most `max_distance` in `model.json`.
"""


def bundle(folder: Path) -> dict[str, bytes]:
    names = (*(graph.file for graph in GRAPHS), WEIGHTS_FILE, FILE)
    characters = "".join(f"{character}\n" for character in Manifest.read(folder).characters)
    texts = {"characters.txt": characters.encode(), "README.md": README.encode()}
    return {name: weights.read(folder / name) for name in names} | texts
