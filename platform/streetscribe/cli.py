"""The command line. A command's module is imported only when it runs, so that `--help` is instant."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module, metadata
from pathlib import Path
from typing import NoReturn

from mlcore.messages import InputError

COMMANDS = {
    "demo": ("demo", "Open a demo with generated signs and a login for each role"),
    "serve": ("serve", "Run the web server and the workers"),
    "worker": ("worker", "Run a worker on its own"),
    "beat": ("beat", "Run the clock that sends the periodic sweeps, on its own"),
    "ready": ("ready", "Check that the database, the file store and the broker answer"),
    "backup": ("backup", "Copy the whole site into a folder, while it runs"),
    "restore": ("restore", "Fill an empty site from a backup"),
    "models": ("models", "Fill or verify a models folder, for machines with no model hub"),
    "import": ("importing", "Add photos, and their labels, to a project"),
    "train": ("train", "Train a project's next model"),
    "release": ("release", "Freeze a project's accepted labels under a name"),
    "export": ("export", "Write a project's accepted labels and their photos"),
    "read": ("read", "Find and read the text in photos"),
    "match": ("match", "Find the boxes of keywords in photos"),
    "glyph": ("glyph", "Find the characters in cropped images, by their shapes alone"),
    "blur": ("blur", "Write copies of photos with faces and licence plates blurred"),
    "evaluate": ("evaluate", "Score predictions against true labels"),
    "manage": ("manage", "Run one of Django's commands, such as changepassword"),
}
FORMATS = ("lsvt", "icdar2015", "paddleocr-det", "paddleocr-rec", "mmocr", "coco", "labelme", "huggingface")
"""Those of `mlcore.formats.exports`, which takes too long to import here."""
ROW_FORMATS = ("icdar2013", "icdar2015", "mlt", "rctw", "polygon")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def parser() -> Parser:
    root = Parser(prog="streetscribe", description="Label, check and learn the text in street photos.")
    root.add_argument("--version", action="version", version=metadata.version("streetscribe"))
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")
    add = {
        name: commands.add_parser(name, help=summary, description=f"{summary}.").add_argument
        for name, (_module, summary) in COMMANDS.items()
    }

    add["serve"]("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
    add["serve"]("--web-only", action="store_true", help="leave the workers and the clock to other processes")
    add["serve"](
        "--processes", metavar="N", type=int, default=min(4, os.cpu_count() or 1), help="of the web server"
    )
    add["backup"]("folder", metavar="DIR", type=Path, help="a new folder, or an earlier backup to update")
    add["restore"]("folder", metavar="DIR", type=Path)
    for name in ("demo", "serve"):
        add[name]("--port", type=int, default=8000, help="default: %(default)s")
    add["demo"](
        "--no-training", action="store_true", help="train no model in place of a missing pretrained one"
    )
    add["worker"]("--queues", default="default,predict,train", help="default: %(default)s")

    add["models"]("action", choices=["fetch", "check"])
    add["models"]("--paper", action="store_true", help="fetch csvt's ImageNet ResNet-50 too (100 MB)")
    add["models"]("folder", nargs="?", type=Path, help="default: $STREETSCRIBE_MODELS")

    for name in ("import", "train", "release", "export"):
        add[name]("project", metavar="PROJECT", help="the project's name")
    add["import"](
        "images", metavar="IMAGES", help="a photo, a folder, a ZIP or tar file, or s3://bucket/prefix"
    )
    for name in ("read", "match", "glyph", "blur"):
        add[name]("images", metavar="IMAGES", type=Path, help="a photo, or a folder of them at any depth")

    add["import"](
        "--labels", metavar="PATH", action="append", default=[],
        help="a label file in any known format, or a folder or archive of them; may be repeated",
    )  # fmt: skip
    add["import"](
        "--as", dest="standing", choices=["accepted", "review", "suggestions"], default="accepted",
        help="what the labels come in as (default: %(default)s)",
    )  # fmt: skip
    add["import"]("--tasks", choices=["full", "weak"], default="", help="for photos that lack such a label")
    add["import"]("--split", choices=["train", "val", "test"], default="", help="for photos that have none")
    add["import"](
        "--frame", choices=["upright", "stored"], default="",
        help="the pixels that labels of EXIF-rotated photos refer to",
    )  # fmt: skip
    add["import"](
        "--encoding", metavar="NAME", default="",
        help="of the label files, such as big5; UTF-8, UTF-16 and GBK are recognised",
    )  # fmt: skip
    add["import"](
        "--rows", choices=ROW_FORMATS, default="", help="the layout of files with one line of text a row"
    )
    add["import"](
        "--text-field", metavar="NAME", default="", help="the attribute or field that holds a line's text"
    )
    add["import"](
        "--empty-is-no-text", action="store_true",
        help="take a frame without shapes for a photo without text, and not for an untouched one",
    )  # fmt: skip
    add["import"](
        "--difficult-is-legible", action="store_true",
        help="take a line that is marked difficult, and has a text, for legible",
    )  # fmt: skip
    add["import"]("--no-blur", action="store_true", help="declare the photos already anonymous")
    add["import"]("--preview", metavar="DIR", type=Path, help="store nothing, and draw a few labels into DIR")

    add["train"]("--minutes", type=float, default=10, help="time budget (default: %(default)s)")
    add["train"]("--steps", type=int, help="make so many steps, however many minutes they take")
    add["train"]("--seed", type=int, help="for the order of the data and new weights")
    add["train"]("--network", default="ppocr", help="ppocr or csvt (default: %(default)s)")
    add["train"]("--preset", help="of csvt: small, or by default with a GPU paper")
    add["train"]("--fresh", action="store_true", help="go on from no earlier version")
    add["train"](
        "--resume", action="store_true", help="finish the last run, which was cut short, as it was asked for"
    )
    add["train"]("--pretraining", metavar="SHARE", type=float, help="of a csvt run, spent on generated signs")
    add["train"]("--words", metavar="FILE", type=Path, help="a text for those signs to draw their words from")
    add["release"]("name", metavar="NAME")
    add["release"]("--delete", action="store_true", help="delete the release and its stored exports")
    add["export"]("--format", choices=FORMATS, default="lsvt", help="default: %(default)s")
    add["export"]("--release", metavar="NAME", default="", help="by default, the labels as they are now")
    add["export"]("--matches", action="store_true", help="also the model's unconfirmed boxes for keywords")
    add["export"]("--labels-only", action="store_true", help="leave the photos out")
    add["export"]("--out", metavar="DIR", type=Path, required=True, help="a new or empty folder")
    for name in ("train", "export"):
        add[name]("--unreviewed", action="store_true", help="also use labels that await review")

    add["match"]("--keywords", metavar="FILE", type=Path, required=True, help="LSVT weak labels")
    for name in ("read", "match"):
        add[name]("--out", metavar="FILE", type=Path, required=True, help="LSVT JSON to write")
        add[name]("--project", help="use its active model, not the pretrained one")
        add[name](
            "--model", metavar="N", type=int, help="the project's version to use, if not the active one"
        )

    add["glyph"]("--out", metavar="FILE", type=Path, required=True, help="JSON: the ten likeliest for each")
    add["glyph"]("--project", help="also use the fonts that were added to it")
    add["glyph"]("--any-rotation", action="store_true", help="the characters may be turned any way")

    add["blur"]("--out", metavar="DIR", type=Path, required=True)

    add["evaluate"]("--truth", metavar="PATH", type=Path, required=True)
    add["evaluate"]("--predictions", metavar="PATH", type=Path, required=True)
    add["evaluate"]("--json", action="store_true", help="print one JSON object")
    add["manage"]("arguments", nargs=argparse.REMAINDER)
    return root


def main(argv: Sequence[str] | None = None) -> NoReturn:
    arguments = parser().parse_args(argv)
    if re.search(r"[\ud800-\udfff]", getattr(arguments, "project", None) or ""):
        sys.exit(f"streetscribe {arguments.command}: The project's name is not UTF-8 text.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "streetscribe.settings"
    try:
        import_module(f"streetscribe.commands.{COMMANDS[arguments.command][0]}").run(arguments)
    except (InputError, OSError) as error:
        sys.exit(f"streetscribe {arguments.command}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(0)
