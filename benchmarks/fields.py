"""Measure how many suggested kinds of line are right after 200 labelled lines.

It takes generated shop fronts, whose kinds are known, and optionally the real texts of sign_lines.txt.
sign_line_kinds.json gives the kinds of 600 of those, by row. They are model-labelled, from the text alone.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from statistics import mean

import orjson

from benchmarks import results
from benchmarks.results import Figures
from mlcore.fields import revising
from mlcore.fields.classifier import FieldClassifier
from mlcore.fields.features import PhotoLines
from mlcore.regions import Region
from mlcore.synth import signs, text_sources

LABELLED = 200
KIND = revising.shop_signs()


def generated(lines: int) -> Iterator[PhotoLines]:
    for seed in count():
        sign = signs.generate(seed)
        kinds = ["name", *(_kind_of_print(line.text) for line in sign.lines[1:])]
        described = [
            replace(line, fields={KIND.id: kind}) for line, kind in zip(sign.lines, kinds, strict=True)
        ]
        yield PhotoLines(described, signs.DEMO.width, signs.DEMO.height)
        if (lines := lines - len(described)) <= 0:
            return


def _kind_of_print(text: str) -> str:
    if text.startswith("电话"):
        return "phone"
    if text.startswith(tuple(text_sources.STREETS)):
        return "address"
    return "advert" if text in text_sources.NOTICES else "other"


def real(path: Path) -> Iterator[PhotoLines]:
    """Yield each text as a photo of its own, since nothing is known of its size or place."""
    texts = path.read_text("utf-8").splitlines()
    for kind, rows in orjson.loads(Path(__file__).with_name("sign_line_kinds.json").read_bytes()).items():
        for row in rows:
            yield PhotoLines(
                [Region(((0, 0), (99, 0), (99, 9), (0, 9)), texts[row - 1], fields={KIND.id: kind})], 99, 99
            )


def right_share(photos: Sequence[PhotoLines], seed: int) -> float:
    """Learn from random photos with up to `LABELLED` lines, and return the percent right on the rest."""
    rest, learnt = Random(seed).sample(list(photos), len(photos)), list[PhotoLines]()
    while sum(len(photo.lines) for photo in [*learnt, rest[-1]]) <= LABELLED:
        learnt.append(rest.pop())
    classifier = FieldClassifier.fit(learnt, [KIND])
    return 100 * mean(
        values == line.fields
        for photo in rest
        for values, line in zip(classifier.suggest(photo, [KIND]), photo.lines, strict=True)
    )


def measure(name: str, photos: Sequence[PhotoLines], draws: int) -> Figures:
    shares = [right_share(photos, seed) for seed in range(draws)]
    kinds = Counter(str(line.fields) for photo in photos for line in photo.lines)
    return {
        f"{name}_right": (f"Right on {name} lines (%)", mean(shares)),
        f"{name}_worst": ("  in the worst draw", min(shares)),
        f"{name}_commonest": (
            "  by always saying the commonest kind",
            100 * max(kinds.values()) / kinds.total(),
        ),
    }


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("texts", type=Path, nargs="?", help="sign_lines.txt")
    parser.add_argument("--lines", type=int, default=1200, help="How many to generate")
    parser.add_argument("--draws", type=int, default=10, help="Of the labelled lines")
    given = parser.parse_args()
    figures = measure("generated", list(generated(given.lines)), given.draws)
    results.show(figures | (measure("real", list(real(given.texts)), given.draws) if given.texts else {}))


if __name__ == "__main__":
    main()
