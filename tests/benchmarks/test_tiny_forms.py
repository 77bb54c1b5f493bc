"""Every benchmark runs at a tiny size, on generated data, and prints the figures that it promises."""

import json
import math
import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from benchmarks.datasets import write_signs
from tests.model_files import with_toy_faces

ROOT = Path(__file__).parents[2]


@dataclass
class TinyForm:
    arguments: str
    """DATA and WORK stand for folders."""
    positive: str
    """The keys of the figures that must be above zero."""
    others: str = ""
    exact: dict = field(default_factory=dict)


TINY_FORMS = {
    "active_learning": TinyForm("DATA --work WORK --seeds 1 --steps 0 --budgets 3", "hours_ratio"),
    "campaign": TinyForm(
        "--only whole reports export --scale 0.02 --seconds 0.5",
        "cycles_per_s claim_ms search_ms export_s export_peak_mb prefilled_percent statistics_ms releases_ms",
        "gold_percent",
        {"given_twice": 0},
    ),
    "editor": TinyForm(
        "--scale 0.05", "script_gzip_kb open_ms next_image_p95_ms drag_frame_p95_ms read_box_training_p95_ms"
    ),
    "equal_cost": TinyForm("--seeds 1 --scale 0.001 --no-base-arm", "full_images", "gain_f"),
    "fields": TinyForm("--lines 230 --draws 1", "generated_right generated_commonest"),
    "glyphs": TinyForm("--only sans --scale 0.005", "speedup", "distorted compared_hungarian"),
    "importing": TinyForm("--photos 2", "import_per_s again_per_s export_per_s blurred_per_s"),
    "large_photos": TinyForm("DATA/signs/val --photos 1", "parts_f panoramas_f shifted_f close_ups_f"),
    "lines": TinyForm(
        "--scale 0.005 --seconds 0.5",
        "search_ms regex_ms crops_ms replace_s replaced_lines",
        exact={"failures": 0},
    ),
    "names": TinyForm("DATA/named --scale 0.001 --only list lookup", "read f lookup_p95_ms", "wrong_name"),
    "prefill": TinyForm("DATA/signs/val/images --photos 2", "job_per_s read_per_s whole_job_mb"),
    "privacy": TinyForm(
        "DATA", "photos_per_s faces_pixels_changed", "faces_covered plates_covered lines_touched"
    ),
    "reading": TinyForm("DATA --rounds 1", "speedup ours_mean_f rapidocr_mean_f"),
    "review": TinyForm(
        "--scale 0.03 --trials 1 --campaigns 1",
        "planted_errors_found",
        "pass_rate_at_95 pass_rate_at_99_5 coverage typo_planted_errors_found"
        " look_alike_planted_errors_found homophone_planted_errors_found",
    ),
    "work": TinyForm("DATA/signs/val", "prefill_saved prefill_per_s"),
    "weak_editor": TinyForm(
        "DATA/named/brands/val DATA/named/text/sign_lines.txt",
        "no_list_tap_first listed_stroke_offered not_listed_tap_first tap_p95_ms stroke_p95_ms",
    ),
    "weak_labels": TinyForm("DATA/named --steps 2", "val_read network_unseen_read signs_f", "val_wrong_name"),
}
WITHOUT_TINY_FORM = {
    "label_studio": "installs Label Studio",
    "active_learning_campaign": "is run by active_learning",
    "readers": "is run by reading",
    "seeding": "is run by campaign",
}


def test_every_program_in_benchmarks_has_a_tiny_form():
    folder = ROOT / "benchmarks"
    modules = {path.stem for path in folder.glob("*.py") if "__main__" in path.read_text(encoding="utf-8")}
    packages = {path.parent.name for path in folder.glob("*/__main__.py")}
    assert (modules | packages) - set(WITHOUT_TINY_FORM) == set(TINY_FORMS)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Sets of signs, and a photo each with a face and a plate. The stand-in model takes red for a face."""
    folder = tmp_path_factory.mktemp("data")
    for split, seeds in (("train", range(6)), ("val", range(6, 8))):
        brands = write_signs(folder / "brands" / split, seeds, weak=True)
        (brands / "labels.json").rename(brands / "keywords.json")
    write_signs(folder / "signs/val", range(26, 28))
    for split, seeds in (("train", range(6, 27)), ("val", [26]), ("unseen", [26])):
        brands = write_signs(folder / "named/brands" / split, seeds, weak=True)
        (brands / "labels.json").rename(brands / "keywords.json")
    for name in ("mtwi", "signs"):
        write_signs(folder / "named" / name / "val", [27])
    (folder / "named/text").mkdir()
    (folder / "named/text/sign_lines.txt").write_text("兰州拉面\n海澜之家\n沙县小吃\n", "utf-8")
    pixels = np.full((320, 320, 3), 128, np.uint8)
    pixels[96:160, 96:160] = np.where(np.indices((64, 64)).sum(0)[..., None] % 2, (255, 0, 0), (255, 20, 0))
    boxes = {f"{kind}/0.png": [[96, 96, 64, 64]] for kind in ("faces", "plates")}
    for name in boxes:
        (folder / "privacy" / name).parent.mkdir(parents=True)
        Image.fromarray(pixels).save(folder / "privacy" / name)
    (folder / "privacy/boxes.json").write_text(json.dumps(boxes))
    return folder


@pytest.fixture(scope="module")
def env(models_folder, tmp_path_factory):
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(("DJANGO_", "DATABASE_"))
    }
    models = with_toy_faces(models_folder, tmp_path_factory.mktemp("models"))
    return kept | {"STREETSCRIBE_MODELS": str(models), "STREETSCRIBE_TEST_DATA": ""}


@pytest.mark.benchmarks
@pytest.mark.parametrize("name", TINY_FORMS)
def test_a_tiny_form_prints_its_figures(name, data, env, tmp_path):
    form = TINY_FORMS[name]
    arguments = [
        one.replace("DATA", str(data)).replace("WORK", str(tmp_path)) for one in form.arguments.split()
    ]
    command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
    ended = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=900)
    assert ended.returncode == 0, ended.stdout[-2000:] + ended.stderr[-4000:]
    figures = json.loads(ended.stdout.splitlines()[-1])
    assert all(math.isfinite(value) for value in figures.values()), figures
    assert {*form.positive.split(), *form.others.split(), *form.exact} <= set(figures)
    assert all(figures[key] > 0 for key in form.positive.split()), figures
    assert form.exact.items() <= figures.items()
