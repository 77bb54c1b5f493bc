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
    "worker": ("worker", "Run a job worker without the web server"),
    "beat": ("beat", "Run the scheduler of periodic jobs without the web server"),
    "ready": ("ready", "Check that the database, the file store and the broker answer"),
    "backup": ("backup", "Copy the whole site into a folder, while it runs"),
    "restore": ("restore", "Restore a backup into an empty site"),
    "models": ("models", "Download or verify the pretrained models, for machines that are offline"),
    "import": ("importing", "Add photos, their labels, or a list of known names to a project"),
    "train": ("train", "Train a project's next model"),
    "release": ("release", "Freeze a project's accepted labels under a name"),
    "export": ("export", "Export a project's accepted labels and their photos"),
    "read": ("read", "Find and read the text in photos"),
    "match": ("match", "Find the boxes of keywords in photos"),
    "glyph": ("glyph", "Identify the character in each cropped image by its shape"),
    "blur": ("blur", "Write copies of photos with faces and licence plates blurred"),
    "evaluate": ("evaluate", "Score predictions against true labels"),
    "manage": ("manage", "Run one of Django's commands, such as changepassword"),
}
FORMATS = (
    "lsvt", "icdar2015", "paddleocr-det", "paddleocr-rec", "paddleocr-kie",
    "mmocr", "coco", "labelme", "huggingface", "sign-sheet",
)  # fmt: skip
"""Those of `mlcore.formats.exports`, which takes too long to import here."""
ROW_FORMATS = ("icdar2013", "icdar2015", "mlt", "rctw", "polygon", "scored")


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
    add["serve"]("--web-only", action="store_true", help="start no workers and no scheduler")
    add["serve"](
        "--processes", metavar="N", type=int, default=min(4, os.cpu_count() or 1),
        help="number of web server processes (default: %(default)s)",
    )  # fmt: skip
    add["backup"]("folder", metavar="DIR", type=Path, help="a new folder, or an earlier backup to update")
    add["restore"]("folder", metavar="DIR", type=Path, help="the backup to restore")
    for name in ("demo", "serve"):
        add[name]("--port", type=int, default=8000, help="port to listen on (default: %(default)s)")
    add["demo"](
        "--no-training", action="store_true", help="don't train a model if the pretrained one is unavailable"
    )
    add["worker"](
        "--queues", default="default,predict,train", help="queues to take jobs from (default: %(default)s)"
    )

    add["models"]("action", choices=["fetch", "check"], help="download the models, or only verify them")
    add["models"](
        "--paper", action="store_true", help="also download the ImageNet ResNet-50 for csvt (100 MB)"
    )
    add["models"]("folder", nargs="?", type=Path, help="the models folder (default: $STREETSCRIBE_MODELS)")

    for name in ("import", "train", "release", "export"):
        add[name]("project", metavar="PROJECT", help="the project's name")
    add["import"](
        "images",
        metavar="IMAGES",
        nargs="?",
        help="a photo, a folder, a ZIP or tar file, or s3://bucket/prefix",
    )
    add["import"](
        "--names", metavar="FILE", type=Path, action="append", default=[],
        help="known names to add, as a text, CSV or XLSX file; needs no IMAGES, and may be repeated",
    )  # fmt: skip
    add["import"](
        "--columns", metavar="FILE", type=Path,
        help="a CSV or XLSX sheet of further columns for the photos, such as an id; needs no IMAGES",
    )  # fmt: skip
    add["import"]("--replace-names", action="store_true", help="let --names replace the project's list")
    for name in ("read", "match", "glyph", "blur"):
        add[name]("images", metavar="IMAGES", type=Path, help="a photo, or a folder of them at any depth")

    add["import"](
        "--labels", metavar="PATH", action="append", default=[],
        help="a label file in any known format, or a folder or archive of them; may be repeated",
    )  # fmt: skip
    add["import"](
        "--as", dest="standing", choices=["accepted", "review", "suggestions"], default="accepted",
        help="store the labels as accepted, for review, or as suggestions (default: %(default)s)",
    )  # fmt: skip
    add["import"](
        "--replace-labels", action="store_true", help="store the labels as revisions of people's work"
    )
    add["import"](
        "--create-fields",
        action="store_true",
        help="add the fields and signs that the labels have to the project",
    )
    add["import"](
        "--tasks",
        choices=["full", "weak"],
        default="",
        help="create tasks of this kind for photos without such a label",
    )
    add["import"](
        "--split",
        choices=["train", "val", "test"],
        default="",
        help="the split for photos that have none yet",
    )
    add["import"](
        "--frame", choices=["upright", "stored"], default="",
        help="whether labels of EXIF-rotated photos refer to the upright or the stored pixels",
    )  # fmt: skip
    add["import"](
        "--encoding", metavar="NAME", default="",
        help="text encoding of label and name files, such as big5 (UTF-8, UTF-16 and GBK are detected)",
    )  # fmt: skip
    add["import"](
        "--rows",
        choices=ROW_FORMATS,
        default="",
        help="column layout of label files with one text line per row",
    )
    add["import"](
        "--text-field", metavar="NAME", default="", help="the attribute or field that holds a line's text"
    )
    add["import"](
        "--empty-is-no-text", action="store_true",
        help="treat an entry without shapes as a photo with no text, not as unlabelled",
    )  # fmt: skip
    add["import"](
        "--difficult-is-legible", action="store_true",
        help="treat lines that are marked difficult but have a text as legible",
    )  # fmt: skip
    add["import"](
        "--no-blur", action="store_true", help="declare the photos anonymous, and don't blur faces or plates"
    )
    add["import"](
        "--preview",
        metavar="DIR",
        type=Path,
        help="import nothing; write a few photos with their labels drawn to DIR",
    )

    add["train"]("--minutes", type=float, default=10, help="time budget in minutes (default: %(default)s)")
    add["train"]("--steps", type=int, help="number of training steps, in place of the time budget")
    add["train"]("--seed", type=int, help="random seed for the data order and new weights")
    add["train"]("--network", default="ppocr", help="network to train: ppocr or csvt (default: %(default)s)")
    add["train"]("--preset", help="size of csvt: small or paper (default: paper with a GPU, else small)")
    add["train"](
        "--fresh", action="store_true", help="don't start from one of the project's earlier model versions"
    )
    add["train"](
        "--resume", action="store_true", help="resume the last interrupted run, with its original options"
    )
    add["train"](
        "--pretraining", metavar="SHARE", type=float, help="share of a csvt run to spend on generated signs"
    )
    add["train"](
        "--words", metavar="FILE", type=Path, help="text file with the words for the generated signs"
    )
    add["release"]("name", metavar="NAME", help="the release's name")
    add["release"]("--delete", action="store_true", help="delete the release and its stored exports")
    add["export"]("--format", choices=FORMATS, default="lsvt", help="label format (default: %(default)s)")
    add["export"](
        "--release", metavar="NAME", default="", help="release to export (default: the current labels)"
    )
    add["export"](
        "--matches", action="store_true", help="also export the model's unconfirmed boxes for keywords"
    )
    add["export"]("--labels-only", action="store_true", help="leave the photos out")
    add["export"]("--columns", action="store_true", help="also export the photos' further columns")
    add["export"]("--out", metavar="DIR", type=Path, required=True, help="a new or empty folder")
    for name in ("train", "export"):
        add[name]("--unreviewed", action="store_true", help="also use labels that await review")

    add["match"](
        "--keywords",
        metavar="FILE",
        type=Path,
        required=True,
        help="each photo's keywords, as LSVT weak labels",
    )
    for name in ("read", "match"):
        add[name]("--out", metavar="FILE", type=Path, required=True, help="LSVT JSON file to write")
        add[name]("--project", help="use this project's active model, not the pretrained one")
        add[name](
            "--model",
            metavar="N",
            type=int,
            help="the project's model version to use (default: the active one)",
        )

    add["read"]("--no-names", action="store_true", help="don't settle doubtful readings by known names")

    add["glyph"](
        "--out",
        metavar="FILE",
        type=Path,
        required=True,
        help="JSON file to write, with the ten likeliest characters for each image",
    )
    add["glyph"]("--project", help="also use the fonts added to this project")
    add["glyph"]("--any-rotation", action="store_true", help="match characters at any rotation")

    add["blur"]("--out", metavar="DIR", type=Path, required=True, help="folder for the blurred copies")

    add["evaluate"]("--truth", metavar="PATH", type=Path, required=True, help="file or folder of true labels")
    add["evaluate"](
        "--predictions", metavar="PATH", type=Path, required=True, help="file or folder of predicted labels"
    )
    add["evaluate"]("--json", action="store_true", help="print the scores as one JSON object")
    add["manage"]("arguments", nargs=argparse.REMAINDER, help="the Django command and its arguments")
    return root


def parse(argv: Sequence[str] | None = None) -> argparse.Namespace:
    root = parser()
    arguments, others = root.parse_known_args(argv)
    if arguments.command == "import" and arguments.images is None:
        # argparse gives up on an optional positional once an option has come before it.
        if rest := [one for one in others if one != "--"][:1]:
            arguments.images = rest[0] if "--" in others or not rest[0].startswith("-") else None
            others = [one for one in others if one not in ("--", arguments.images)]
        elif arguments.labels or not (arguments.names or arguments.columns):
            root.error(
                "import needs IMAGES" + ("" if arguments.labels else ", or --names FILE or --columns FILE")
            )
    if others:
        root.error(f"unrecognized arguments: {' '.join(others)}")
    return arguments


def main(argv: Sequence[str] | None = None) -> NoReturn:
    arguments = parse(argv)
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
