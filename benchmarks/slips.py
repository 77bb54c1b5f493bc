"""Planting slips of one character in a data set's labels, to see where the suspicious queue ranks them."""

import json
import random
import tempfile
from pathlib import Path

from annotation.accounts.models import User
from annotation.jobs import services as jobs
from annotation.jobs.kinds import JobKind
from annotation.projects.selectors import named
from annotation.review.models import Queue
from annotation.workflows import reviewing
from mlcore.formats import label_set, lsvt
from mlcore.regions import Region
from mlcore.text import fold
from streetscribe.cli import parser
from streetscribe.commands import importing
from streetscribe.commands.site import run_job

ALTERED = 0.03
TOP = 0.1


def slipped(text: str, characters: str, rng: random.Random) -> str:
    """With one letter replaced, dropped or added."""
    while True:
        at, other = rng.choice([at for at, letter in enumerate(text) if fold(letter)]), rng.choice(characters)
        new = text[:at] + rng.choice([other, "", other + text[at]]) + text[at + 1 :]
        if fold(new) and fold(new) != fold(text):
            return new


def found_at_the_top(folder: Path, rng: random.Random) -> tuple[int, int]:
    """How many slips a reviewer meets in the queue's first tenth of all lines, and how many were planted."""
    labels = label_set.read_strict(folder / "labels.json").full
    legible = [(key, at) for key, lines in labels.items() for at, line in enumerate(lines) if fold(line.text)]
    characters = "".join(letter for key, at in legible for letter in labels[key][at].text if fold(letter))
    planted = set()
    for key, at in rng.sample(legible, round(ALTERED * len(legible))):
        line = labels[key][at]
        labels[key][at] = Region(line.points, slipped(line.text, characters, rng))
        planted.add((key, labels[key][at].text))

    name = f"Slips {rng.random()}"
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump({key: list(map(lsvt.entry, lines)) for key, lines in labels.items()}, file)
        file.flush()
        importing.run(
            parser().parse_args(["import", name, str(folder / "images"), "--labels", file.name, "--no-blur"])
        )
    project, reviewer = named(name), User.objects.get_or_create(username="simulated-reviewer")[0]
    run_job(jobs.create(project=project, kind=JobKind.SCREEN, by=None, here=True), "Screening")

    met = set()
    for _ in range(int(TOP * len(legible))):
        if item := reviewing.claim_review(project=project, reviewer=reviewer, queue=Queue.SUSPICIOUS):
            met.add((Path(item.annotation.image.name).stem, item.annotation.labels[item.line]["text"]))
            reviewing.give_verdict(item=item, reviewer=reviewer, findings=[])
    return len(met & planted), len(planted)
