import os
from argparse import Namespace
from pathlib import Path

from mlcore import model_check
from mlcore.messages import InputError
from mlcore.networks import weights
from mlcore.networks.ppocr import pretrained


def run(arguments: Namespace) -> None:
    if not (named := arguments.folder or os.environ.get("STREETSCRIBE_MODELS")):
        raise InputError("Name a folder, or set STREETSCRIBE_MODELS to one.")
    folder = Path(named).expanduser()
    if arguments.action == "fetch":
        chosen = pretrained.PUBLISHED.get(pretrained.chosen(), ())
        wanted = (*weights.REPOSITORIES, *chosen, *[weights.BACKBONE] * arguments.paper)
        weights.fetch(folder, list(dict.fromkeys(wanted)))
    if problems := model_check.find_problems(folder):
        raise InputError(" ".join(problems))
    print(f"{folder} is complete, and its networks run. Use it with STREETSCRIBE_MODELS={folder.resolve()}")
    print(f"The pretrained model is {pretrained.chosen_preset()}. {pretrained.VARIABLE} chooses another.")
