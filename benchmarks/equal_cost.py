"""Compare weak with full labels at equal cost, as in the paper's Table 3.

The signs are synthetic. Each seed trains `csvt` on a base of full labels, and goes on from there in three
arms of equal steps: with nothing more, with 20 times as many weak images, and with as many more full images
as the weak ones' time would buy. A full image is priced by its number of lines. The arms go through
`streetscribe import`, `train`, `read` and `evaluate`, one run to a core.

With --real DATA_FOLDER it instead trains `ppocr` on 30 real photos, with and without the rest as weak.
"""

import json
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from benchmarks import keywords, real_weak, results
from benchmarks.datasets import write_signs
from benchmarks.prices import LINE_SECONDS, WEAK_SECONDS
from benchmarks.results import Figures
from benchmarks.runs import CorePool, Project
from mlcore.synth import signs
from mlcore.synth.text_sources import WordSampler

CHARACTERS = 2500
"""About as many as 10,000 real sign texts have."""
IMAGES = {"base": 400, "val": 100, "test": 500, "weak": 8000}
BASE_STEPS, ARM_STEPS = 1500, 2000
ARMS = {"base": "The base alone", "full": "With more full images", "weak": "With weak images"}


def sign_style(seed: int) -> signs.Style:
    """Return a style of common Chinese characters, in a Zipf distribution that the seed ranks."""
    common = [bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF)]
    return signs.Style(384, 288, WordSampler(Random(seed).sample(common, CHARACTERS)))


def affordable_signs(seconds: float, first_seed: int, style: signs.Style) -> range:
    """Return the seeds of the signs whose full labels come closest to costing this much time."""
    end = first_seed
    while (cost := LINE_SECONDS * len(signs.generate(end, style).lines)) / 2 < seconds or end == first_seed:
        seconds, end = seconds - cost, end + 1
    return range(first_seed, end)


def train_base(cores: CorePool, folder: Path, seed: int, scale: float) -> Path:
    """Write the images of all arms, and train the model that they start from."""
    first, style = seed * 10**6, sign_style(seed)
    counts = {name: max(round(scale * count), 2) for name, count in IMAGES.items()}
    for name, count in counts.items():
        write_signs(folder / name, range(first, first := first + count), style, weak=name == "weak")
    write_signs(folder / "full", affordable_signs(WEAK_SECONDS * counts["weak"], first, style), style)
    with cores.pinned():
        project = Project(folder / "start", pretrained=False)
        project.add(folder / "base", "train")
        project.add(folder / "val", "val")
        # Pretraining on this very generator would hand every arm unlimited full labels.
        project.train(
            "csvt",
            seed,
            "--steps",
            max(round(scale * BASE_STEPS), 2),
            "--preset",
            "small",
            "--pretraining",
            0,
        )
    return folder


def train_arm(cores: CorePool, folder: Path, seed: int, scale: float, arm: str) -> dict[str, float]:
    with cores.pinned():
        project = Project(shutil.copytree(folder / "start", folder / f"{arm} arm"), pretrained=False)
        if arm != "base":
            project.add(folder / arm, "train")
        project.train("csvt", seed, "--steps", max(round(scale * ARM_STEPS), 2))
        figures = {"f": project.score_newest(folder / "test")}
        if arm == "full":
            figures["images"] = len(list((folder / arm / "images").iterdir()))
        if arm == "weak":
            figures |= keywords.table(project.newest_model(), folder / "test")
    print(f"Seed {seed}, {arm}: {json.dumps(figures)}", flush=True)
    return figures


def synthetic(scratch: Path, seeds: range, scale: float, chosen: Sequence[str]) -> Figures:
    cores = CorePool()
    with ThreadPoolExecutor(len(seeds) * (1 + len(ARMS))) as pool:
        bases = {seed: pool.submit(train_base, cores, scratch / str(seed), seed, scale) for seed in seeds}
        running = {
            (arm, seed): pool.submit(train_arm, cores, bases[seed].result(), seed, scale, arm)
            for seed in seeds
            for arm in reversed(chosen)
        }
        arms = {arm: [running[arm, seed].result() for seed in seeds] for arm in chosen}
    gains = [weak["f"] - full["f"] for weak, full in zip(arms["weak"], arms["full"], strict=True)]
    figures = {
        f"{arm}_f": (f"{ARMS[arm]}, end-to-end F", fmean(one["f"] for one in arms[arm])) for arm in chosen
    }
    figures["full_images"] = (
        "Full images that cost as much as the weak",
        fmean(one["images"] for one in arms["full"]),
    )
    figures["gain_f"] = "The lead of weak over full images", fmean(gains)
    figures["gain_f_sd"] = "Its standard deviation over the seeds", stdev(gains) if len(gains) > 1 else 0
    for key in list(arms["weak"][0])[1:]:
        figures[key] = f"Keywords: {key.replace('_', ' ')}", fmean(one[key] for one in arms["weak"])
    return figures


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="Number of seeds (default: %(default)s)")
    parser.add_argument(
        "--scale",
        type=float,
        default=1,
        help="Factor on the numbers of images and steps (default: %(default)s)",
    )
    parser.add_argument("--no-base-arm", action="store_true", help="Leave out the arm that gets nothing more")
    parser.add_argument("--real", type=Path, metavar="DATA_FOLDER", help="Folder with SET/train and SET/val")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if given.real:
            figures = real_weak.compare(Path(scratch), given.real.resolve(), given.scale)
        else:
            arms = ["full", "weak"] if given.no_base_arm else list(ARMS)
            figures = synthetic(Path(scratch), range(1, given.seeds + 1), given.scale, arms)
    results.show(figures, digits=2)


if __name__ == "__main__":
    main()
