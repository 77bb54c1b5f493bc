import json
import math
import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from mlcore import metrics
from mlcore.formats import label_set
from mlcore.messages import InputError
from mlcore.regions import Region

TABLE = """\
             precision  recall       F
detection    {detection_precision:9.2f} {detection_recall:7.2f} {detection_f:7.2f}
end-to-end   {end_to_end_precision:9.2f} {end_to_end_recall:7.2f} {end_to_end_f:7.2f}
AED {aed:.2f}, 1-NED {one_minus_ned:.2f}, {images} images"""


def run(arguments: Namespace) -> None:
    truth, predictions = _lines(arguments.truth), _lines(arguments.predictions)
    if not truth:
        raise InputError(f"{arguments.truth} labels no image.")
    strangers = [key for key in predictions if key not in truth]
    if predictions and len(strangers) == len(predictions):
        raise InputError(
            f'No image is in both files: one has "{next(iter(truth))}", the other "{strangers[0]}".'
        )
    if strangers:
        print(
            f'Predictions for images with no truth are left out: {len(strangers)}, such as "{strangers[0]}".',
            file=sys.stderr,
        )
    scores = asdict(metrics.evaluate((lines, predictions.get(key, ())) for key, lines in truth.items()))
    print(json.dumps(scores) if arguments.json else TABLE.format(**scores))


def _lines(path: Path) -> dict[str, list[Region]]:
    labels = label_set.read_strict(path)
    if path.is_file() and (key := next((key for key, keywords in labels.weak.items() if keywords), None)):
        raise InputError(f'{path}: "{key}" has keywords with no points, which can\'t be scored.')
    for key, lines in labels.full.items():
        if not all(math.isfinite(value) for line in lines for point in line.points for value in point):
            raise InputError(f'{path}: "{key}" has a coordinate that is not a number.')
    return dict(labels.full)
