import json
import os
import subprocess
from pathlib import Path

import pytest
import yaml

from mlcore.regions import Region
from tests.mlcore.formats.files import BOX, CURVE, ONE_OF_EACH, export, item
from tests.pictures import write_files

LONG = "老王面馆 Noodles　𠮷 0123456789 欢迎光临"


def config(task, items):
    files, _losses = export(f"paddleocr-{task}", items)
    return yaml.safe_load(files[f"{task}_config.yml"]), files


def lists(config):
    return [config[mode]["dataset"]["label_file_list"] for mode in ("Train", "Eval")]


@pytest.mark.parametrize("task", ["det", "rec"])
def test_the_config_names_the_lists_that_have_text_and_never_that_of_test(task):
    found, files = config(task, ONE_OF_EACH)
    assert lists(found) == [[f"{task}_gt_train.txt"], [f"{task}_gt_val.txt"]]
    assert {f"{task}_gt_train.txt", f"{task}_gt_val.txt"} <= files.keys()
    line = [Region(BOX, "甲")]
    found, files = config(task, [item("a", line), item("b", [], split="val"), item("c", line, split="test")])
    assert lists(found) == [[f"{task}_gt_train.txt"], []]
    assert f"label_file_list=[{task}_gt_test.txt]".encode() in files[f"{task}_config.yml"]
    assert lists(config(task, [])[0]) == [[], []]


def test_the_longest_text_of_any_split_fits():
    found, files = config(
        "rec", [item("a", [Region(BOX, "甲")]), item("b", [Region(BOX, LONG)], split="test")]
    )
    settings = found["Global"]
    assert (settings["max_text_length"], settings["use_space_char"]) == (len(LONG) + 2, True)
    assert settings["character_dict_path"] in files


def test_lines_that_the_recogniser_has_too_few_steps_for_are_counted():
    texts = ["ab" * 20, "ab" * 20 + "c", "8" * 21]
    _files, losses = export("paddleocr-rec", [item("a", [Region(BOX, text) for text in texts])])
    assert losses["long_lines"].count == 2


@pytest.mark.interop
def test_paddleocrs_loader_takes_every_row_but_those_reported(tmp_path):
    if not (python := os.environ.get("STREETSCRIBE_PADDLEOCR_PYTHON")):
        pytest.skip("needs a Python with paddlepaddle and paddleocr 2.10 in STREETSCRIBE_PADDLEOCR_PYTHON")
    items = [
        item("招牌 1", [Region(CURVE, LONG)]),
        item("blank", []),
        item("mixed", [Region(BOX, "甲"), Region(CURVE, illegible=True)], split="val"),
    ]
    files, losses = export("paddleocr-det", items)
    write_files(tmp_path, files | export("paddleocr-rec", items[:2])[0])
    script = Path(__file__).with_name("paddleocr_loader.py")
    env = os.environ | {"NO_ALBUMENTATIONS_UPDATE": "1"}
    ran = subprocess.run([python, "-I", script], cwd=tmp_path, env=env, capture_output=True, timeout=120)
    assert ran.returncode == 0, ran.stderr.decode()
    assert json.loads(ran.stdout.splitlines()[-1]) == {
        "det_config.yml": [
            {"rows": {"images/招牌 1.jpg": 1, "images/blank.jpg": None}, "batched": 2},
            {"rows": {"images/mixed.jpg": 2}, "batched": 1},
        ],
        "rec_config.yml": [{"rows": {"crops/招牌 1_0.jpg": LONG}, "batched": 1}, {"rows": {}, "batched": 0}],
    }
    assert losses["no_text_skipped"].examples == ("blank.jpg",)
