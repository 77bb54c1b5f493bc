"""The configs with which PaddleOCR's tools/train.py fine-tunes PP-OCRv5 mobile on an export."""

import math
from collections.abc import Mapping
from typing import Any, Literal

import yaml

Task = Literal["det", "rec"]
Section = dict[str, Any]

DICTIONARY = "dict.txt"
CTC_STEPS = 40
"""In training, the recogniser's backbone gives this many columns, however wide the crop."""

_WEIGHTS = "https://paddle-model-ecology.bj.bcebos.com/paddlex/official_pretrained_model"
_MOST_STEPS_BETWEEN_EVALUATIONS = 2000
_DECODE = {"DecodeImage": {"img_mode": "BGR", "channel_first": False}}
_CROP_SHAPE = [3, 48, 320]
_PATCH = 640


def config_name(task: Task) -> str:
    return f"{task}_config.yml"


def list_name(task: Task, split: str) -> str:
    return f"{task}_gt_{split}.txt"


def detection(samples: Mapping[str, int]) -> bytes:
    """Return the detector's config. `samples` counts, for each split, the photos that have text."""
    read = [_DECODE, {"DetLabelEncode": None}]
    scaling = {"scale": "1./255.", "mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225]}
    as_tensor = [{"NormalizeImage": {**scaling, "order": "hwc"}}, {"ToCHWImage": None}]
    changes = [
        {"type": "Fliplr", "args": {"p": 0.5}},
        {"type": "Affine", "args": {"rotate": [-10, 10]}},
        {"type": "Resize", "args": {"size": [0.5, 3]}},
    ]
    # No CopyPaste: it looks for a photo that has only quads, for ever if there is none.
    training = [
        *read,
        {"IaaAugment": {"augmenter_args": changes}},
        {"EastRandomCropData": {"size": [_PATCH, _PATCH], "max_tries": 50, "keep_ratio": True}},
        {"MakeBorderMap": {"shrink_ratio": 0.4, "thresh_min": 0.3, "thresh_max": 0.7}},
        {"MakeShrinkMap": {"shrink_ratio": 0.4, "min_text_size": 8}},
        *as_tensor,
        _keep("image", "threshold_map", "threshold_mask", "shrink_map", "shrink_mask"),
    ]
    evaluation = [
        *read,
        {"DetResizeForTest": {"limit_side_len": 1280, "limit_type": "max"}},
        *as_tensor,
        _keep("image", "shape", "polys", "ignore_tags"),
    ]
    return _document(
        "det",
        samples,
        {"epoch_num": 100, "d2s_train_image_shape": [3, _PATCH, _PATCH]},
        Architecture={
            "model_type": "det",
            "algorithm": "DB",
            "Backbone": {"name": "PPLCNetV3", "scale": 0.75, "det": True},
            "Neck": {"name": "RSEFPN", "out_channels": 96, "shortcut": True},
            "Head": {"name": "DBHead", "k": 50, "fix_nan": True},
        },
        Loss={"name": "DBLoss", "main_loss_type": "DiceLoss", "alpha": 5, "beta": 10, "ohem_ratio": 3},
        PostProcess={"name": "DBPostProcess", "thresh": 0.3, "box_thresh": 0.6, "unclip_ratio": 1.5},
        Metric={"name": "DetMetric", "main_indicator": "hmean"},
        Train=_data("det", "train", samples, training, batch=8),
        Eval=_data("det", "val", samples, evaluation, batch=1),
    )


def recognition(samples: Mapping[str, int], longest_text: int) -> bytes:
    """Return the recogniser's config. `samples` counts the crops of each split."""
    # The loader drops a text that leaves no room for the NRTR head's start and end tokens.
    max_text_length = longest_text + 2
    encode = [
        {"MultiLabelEncode": {"gtc_encode": "NRTRLabelEncode"}},
        {"RecResizeImg": {"image_shape": _CROP_SHAPE}},
        _keep("image", "label_ctc", "label_gtc", "length", "valid_ratio"),
    ]
    neck = {"dims": 120, "depth": 2, "hidden_dims": 120, "kernel_size": [1, 3], "use_guide": True}
    heads = [
        {"CTCHead": {"Neck": {"name": "svtr", **neck}, "Head": {"fc_decay": 0.00001}}},
        {"NRTRHead": {"nrtr_dim": 384, "max_text_length": max_text_length}},
    ]
    return _document(
        "rec",
        samples,
        {
            "epoch_num": 75,
            "d2s_train_image_shape": _CROP_SHAPE,
            "character_dict_path": DICTIONARY,
            "use_space_char": True,
            "max_text_length": max_text_length,
        },
        Architecture={
            "model_type": "rec",
            "algorithm": "SVTR_LCNet",
            "Backbone": {"name": "PPLCNetV3", "scale": 0.95},
            "Head": {"name": "MultiHead", "head_list": heads},
        },
        Loss={"name": "MultiLoss", "loss_config_list": [{"CTCLoss": None}, {"NRTRLoss": None}]},
        PostProcess={"name": "CTCLabelDecode"},
        Metric={"name": "RecMetric", "main_indicator": "acc"},
        Train=_data("rec", "train", samples, [_DECODE, {"RecAug": None}, *encode], batch=64),
        Eval=_data("rec", "val", samples, [_DECODE, *encode], batch=64),
    )


def _keep(*keys: str) -> Section:
    return {"KeepKeys": {"keep_keys": list(keys)}}


def _data(task: Task, split: str, samples: Mapping[str, int], steps: list[Any], batch: int) -> Section:
    """Return a split's dataset and loader section. The trainer needs it even if the split is empty."""
    lists = [list_name(task, split)] if samples.get(split) else []
    return {
        "dataset": {"name": "SimpleDataSet", "data_dir": "./", "label_file_list": lists, "transforms": steps},
        "loader": {
            "shuffle": split == "train",
            "drop_last": False,
            "batch_size_per_card": batch,
            "num_workers": 2,
        },
    }


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        """Write shared parts out in full, since PaddleOCR changes its config in place."""
        return True


def _document(task: Task, samples: Mapping[str, int], settings: Section, **sections: Section) -> bytes:
    model = f"PP-OCRv5_mobile_{task}"
    epoch = math.ceil(samples.get("train", 0) / sections["Train"]["loader"]["batch_size_per_card"])
    config = {
        "Global": {
            "model_name": model,
            "use_gpu": False,
            "pretrained_model": f"{_WEIGHTS}/{model}_pretrained.pdparams",
            "checkpoints": None,
            "save_model_dir": f"./output/{task}",
            "save_epoch_step": 10,
            "eval_batch_step": [0, min(max(epoch, 1), _MOST_STEPS_BETWEEN_EVALUATIONS)],
            "log_smooth_window": 20,
            "print_batch_step": 10,
            **settings,
        },
        "Optimizer": {
            "name": "Adam",
            "lr": {"name": "Cosine", "learning_rate": 0.0005, "warmup_epoch": 2},
            "regularizer": {"name": "L2", "factor": 0.00003},
        },
        **sections,
    }
    body = yaml.dump(config, Dumper=_Dumper, sort_keys=False, default_flow_style=None)
    return ("".join(f"# {line}\n" for line in _instructions(task, samples)) + body).encode()


def _instructions(task: Task, samples: Mapping[str, int]) -> list[str]:
    config = config_name(task)
    lines = [
        "Train from this folder, with a checkout of PaddleOCR:",
        f"  python /path/to/PaddleOCR/tools/train.py -c {config}",
        "On a GPU, add: -o Global.use_gpu=true",
    ]
    if not samples.get("train"):
        lines.append("The train split has no text, so there is nothing to train on.")
    if not samples.get("val"):
        lines.append("The val split has no text, so nothing is evaluated during training.")
    if samples.get("test"):
        weights = f"output/{task}/{'best_accuracy' if samples.get('val') else 'latest'}"
        lines += [
            "Training never sees the test split. Score the result on it with:",
            f"  python /path/to/PaddleOCR/tools/eval.py -c {config} -o Global.checkpoints={weights}"
            f" 'Eval.dataset.label_file_list=[{list_name(task, 'test')}]'",
        ]
    return lines
