"""Measure how well a model finds the boxes of keywords at each threshold, as in the paper's Table 5."""

from dataclasses import replace
from pathlib import Path

from mlcore import matching, photos
from mlcore.formats import label_set
from mlcore.networks.registry import load_reader
from mlcore.regions import Keyword
from mlcore.training import match_threshold

THRESHOLDS = (0.05, 0.1, 0.2, 0.3)
ABSENT_EVERY = 4


def table(model: Path, folder: Path) -> dict[str, float]:
    """Return recall and precision by threshold, with each image's first line as its keyword.

    Every fourth image also gets the previous image's keyword, for which no box should be found.
    """
    reader, truth = load_reader(model), label_set.read_strict(folder / "labels.json").full
    keys = list(truth)
    figures: dict[str, float] = {}
    for name, tau in (
        {f"at_{tau}": tau for tau in THRESHOLDS} | {"as_fitted": reader.settings.max_distance}
    ).items():
        tuned, images = reader.tuned(replace(reader.settings, max_distance=tau)), []
        for number, key in enumerate(keys):
            named = [key, keys[number - 1]][: 1 + (number % ABSENT_EVERY == 0)]
            pixels = photos.decode((folder / "images" / f"{key}.jpg").read_bytes())
            matches = matching.find(tuned, pixels, [Keyword(truth[one][0].text) for one in named])
            images.append((1, match_threshold.judge_matches(matches, truth[key])))
        [rates] = match_threshold.precision_recall(images, [tau])
        figures |= {f"recall_{name}": rates.recall, f"precision_{name}": rates.precision}
    return figures
