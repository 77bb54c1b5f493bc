"""A script for PaddleOCR's own Python: prints what its loader makes of the export in the current folder."""

import importlib.util
import json
import logging
import sys
from pathlib import Path

import yaml

sys.path.insert(0, importlib.util.find_spec("paddleocr").submodule_search_locations[0])

import paddle
from ppocr.data import build_dataloader, transform
from ppocr.postprocess import build_post_process


def samples(config, mode):
    """For each row, the text or the number of polygons that is trained on, or None if the row is dropped."""
    loader = build_dataloader(config, mode, paddle.CPUPlace(), logging.getLogger(), seed=0)
    decoder, found = build_post_process(config["PostProcess"], config["Global"]), {}
    for row in loader.dataset.data_lines:
        name, label = row.decode().strip("\n").split("\t")
        data = {"image": Path(loader.dataset.data_dir, name).read_bytes(), "label": label}
        if (sample := transform(data, loader.dataset.ops[:-1])) is None:
            found[name] = None
        elif "label_ctc" in sample:
            found[name] = decoder.decode([sample["label_ctc"]])[0][0]
        else:
            found[name] = len(sample["polys"])
    return {"rows": found, "batched": sum(len(batch[0]) for batch in loader)}


configs = {path.name: yaml.safe_load(path.read_bytes()) for path in Path().glob("*_config.yml")}
modes = ("Train", "Eval")
print(json.dumps({name: [samples(config, mode) for mode in modes] for name, config in configs.items()}))
