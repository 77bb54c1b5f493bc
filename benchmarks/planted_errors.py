"""Plant errors in a data set's labels, to see where the suspicious queue ranks them."""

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
from benchmarks import text_errors
from mlcore.formats import label_set, lsvt
from mlcore.regions import Region
from mlcore.text import fold
from streetscribe.cli import parser
from streetscribe.commands import importing
from streetscribe.commands.site import run_job

ALTERED_SHARE, REVIEWED_SHARE = 0.03, 0.1


def count_found(folder: Path, kind: str, rng: random.Random) -> tuple[int, int]:
    """Plant errors of one kind in 3% of the lines, or in as many as allow that kind.

    Return how many a reviewer meets who checks a tenth of all lines from the queue, and how many there are.
    """
    # The label set decodes its lines anew at each access, so changes need a copy.
    labels = {key: list(lines) for key, lines in label_set.read_strict(folder / "labels.json").full.items()}
    legible = [(key, at) for key, lines in labels.items() for at, line in enumerate(lines) if fold(line.text)]
    alphabet = "".join(letter for key, at in legible for letter in labels[key][at].text if fold(letter))
    planted: set[tuple[str, str]] = set()
    for key, at in rng.sample(legible, len(legible)):
        line = labels[key][at]
        altered = text_errors.KINDS[kind](line.text, rng, alphabet)
        # A change of case or width alone is no error by the review's rules.
        if wrong := [text for text in altered if fold(text) not in ("", fold(line.text))]:
            labels[key][at] = Region(line.points, text := rng.choice(wrong))
            planted.add((key, text))
        if len(planted) >= ALTERED_SHARE * len(legible):
            break

    name = f"Planted {kind} {rng.random()}"
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump({key: list(map(lsvt.entry, lines)) for key, lines in labels.items()}, file)
        file.flush()
        importing.run(
            parser().parse_args(["import", name, str(folder / "images"), "--labels", file.name, "--no-blur"])
        )
    project, reviewer = named(name), User.objects.get_or_create(username="simulated-reviewer")[0]
    run_job(jobs.create(project=project, kind=JobKind.SCREEN, by=None, here=True), "Screening")

    met = set()
    for _ in range(max(int(REVIEWED_SHARE * len(legible)), 1)):
        if item := reviewing.claim_review(project=project, reviewer=reviewer, queue=Queue.SUSPICIOUS):
            met.add((Path(item.annotation.image.name).stem, item.annotation.labels[item.line]["text"]))
            reviewing.give_verdict(item=item, reviewer=reviewer, findings=[])
    return len(met & planted), len(planted)
