"""The demo's project: generated signs, with work waiting at every stage.

Its labels are the generator's own, and the earlier work on it is by simulated people.
"""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import count, islice
from pathlib import PurePath

import PIL.Image
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from annotation.accounts.models import User
from annotation.costs.services import pay
from annotation.datasets.pairing import PhotoLabels
from annotation.datasets.report import ImportReport
from annotation.images import files
from annotation.images import services as images
from annotation.images.models import Image
from annotation.labeling import selectors as labeling
from annotation.labeling.matches import KeywordMatch
from annotation.labeling.models import Kind
from annotation.labeling.services import tasks
from annotation.projects.models import Project, Role
from annotation.projects.services import create_project
from annotation.review.findings import Finding
from annotation.review.models import FaultKind
from annotation.review.services import gold
from annotation.workflows import annotating, reviewing
from annotation.workflows.label_import import ImportedPhoto, ImportOptions, LabelImporter
from mlcore.formats.label_set import read_labels
from mlcore.regions import Keyword
from mlcore.synth import signs

LOGINS = {"admin": Role.ADMIN, "reviewer": Role.REVIEWER, "annotator": Role.ANNOTATOR}
PASSWORD = "streetscribe"
GUIDELINES = """\
Draw one box for each line of text, and type what it says, exactly as written.
Mark a line illegible if you can't read it. In a weak task, give the shop's name.

每行文字画一个框，并按原样输入文字。无法辨认的行请标为“无法辨认”。弱标注任务只需给出店名。"""
SECONDS = {Kind.FULL: 55, Kind.WEAK: 8, "review": 12}

Shop = tuple[Image, signs.Sign]


@transaction.atomic
def seed() -> None:
    """Fill an empty site. One that has been used is left as it is."""
    if User.objects.exists():
        return
    project = create_project(
        unassisted_percent=0,
        by=None,
        name="Demo 演示",
        guidelines=GUIDELINES,
        least_seconds=0,
        qualification_tasks=0,
    )
    people = {name: _add_member(project, name, role, PASSWORD) for name, role in LOGINS.items()}
    labeller = _add_member(project, "simulated-annotator", Role.ANNOTATOR, None)
    checker = _add_member(project, "simulated-reviewer", Role.REVIEWER, None)
    pay.set_rate(project=project, by=None, amount=Decimal(25))
    shops = _generated_shops(project)
    crowd = _Simulation(project)

    _import(project, [(image, PhotoLabels(full=list(sign.lines))) for image, sign in islice(shops, 36)])
    weak = list(islice(shops, 20))
    _import(project, [(image, PhotoLabels(weak=[sign.keyword])) for image, sign in weak])
    crowd.label(labeller, Kind.FULL, list(islice(shops, 6)))
    crowd.check(checker)
    crowd.label(people["annotator"], Kind.FULL, list(islice(shops, 1)), slip=True)
    crowd.check(checker)
    project.second_opinion_percent = 100
    project.save()
    crowd.label(labeller, Kind.FULL, list(islice(shops, 5)), slip=True)
    project.second_opinion_percent = 0
    project.save()
    crowd.answer(_add_member(project, "simulated-colleague", Role.ANNOTATOR, None), Kind.FULL, 5)
    crowd.label(labeller, Kind.WEAK, list(islice(shops, 6)))
    for kind, waiting in ((Kind.FULL, [*weak[:4], *islice(shops, 10)]), (Kind.WEAK, list(islice(shops, 16)))):
        tasks.create(project=project, kind=kind, image_ids=[image.pk for image, _sign in waiting], by=None)
    _suggest_matches(project, weak[4:16])
    list(islice(shops, 12))  # left for the admin to give tasks to
    gold.mark(
        project=project, by=None, kind=Kind.FULL, image_ids=gold.choose(project, Kind.FULL, 4), gold=True
    )
    project.least_seconds, project.budget = Project().least_seconds, Decimal(500)
    project.save()


def _add_member(project: Project, name: str, role: Role, password: str | None) -> User:
    user = User.objects.create(
        username=name, password=make_password(password), is_superuser=role == Role.ADMIN
    )
    project.members.create(user=user, role=role)
    return user


def _generated_shops(project: Project) -> Iterator[Shop]:
    for seed in count():
        sign, jpeg = signs.generate(seed), io.BytesIO()
        PIL.Image.fromarray(sign.pixels).save(jpeg, "JPEG", quality=88)
        photo = files.store(project.pk, f"sign_{seed:03}.jpg", jpeg.getvalue())
        image = images.add(project=project, photos=[photo], anonymous=True)[0].image
        # A sign that passes for another's near-duplicate has its split, which may rule out a weak task.
        if image.group.images.count() == 1:
            yield image, sign


def _suggest_matches(project: Project, shops: Sequence[Shop]) -> None:
    """Create confirm tasks without a model: the boxes are the generator's, and every fifth is wrong."""
    for number, (image, sign) in enumerate(shops):
        match = KeywordMatch(replace(sign.lines[number % 5 == 2], text=sign.keyword.text, score=1))
        weak_label = labeling.accepted(image, Kind.WEAK)
        image.suggestions.create(weak_label=weak_label, matches=[match.to_json()], unconfirmed=1)
    tasks.create(project=project, kind=Kind.CONFIRM, image_ids=[image.pk for image, _sign in shops], by=None)


def _import(project: Project, labelled: Sequence[tuple[Image, PhotoLabels]]) -> None:
    importer = LabelImporter(project, ImportOptions(), ImportReport(), None, read_labels([]))
    importer.store_batch(
        [ImportedPhoto(PurePath(image.name), image, 1, labels) for image, labels in labelled]
    )
    importer.finish()


class _Simulation:
    """Simulated people, who work through the real services with times spread over the last hour."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._truth: dict[int, signs.Sign] = {}
        self._seconds_ago = 3600

    def label(self, user: User, kind: Kind, shops: Sequence[Shop], *, slip: bool = False) -> None:
        """Create tasks and answer them. With `slip`, the first shop's name loses its last character."""
        self._truth |= {image.pk: sign for image, sign in shops}
        tasks.create(
            project=self._project, kind=kind, image_ids=[image.pk for image, _sign in shops], by=None
        )
        self.answer(user, kind, len(shops), slip=slip)

    def answer(self, user: User, kind: Kind, count: int, *, slip: bool = False) -> None:
        for number in range(count):
            (lease,) = annotating.claim(project=self._project, user=user, kind=kind)
            name, *others = self._truth[lease.task.image_id].lines
            lines = [replace(name, text=name.text[:-1]) if slip and number == 0 else name, *others]
            content = {
                "lines": [line.to_json() for line in lines],
                "keywords": [Keyword(name.text, name.points).to_json()],
            }
            lease.started_at = self._began()
            annotating.submit(lease=lease, content=content, seconds_ago=self._spend(SECONDS[kind]))

    def check(self, reviewer: User) -> None:
        while item := reviewing.claim_review(project=self._project, reviewer=reviewer):
            name = self._truth[item.annotation.image_id].lines[0].text
            wrong = item.annotation.labels[0]["text"] != name
            findings = (
                [Finding(FaultKind.TEXT, 0, remark="少了一个字 / one character is missing")] if wrong else []
            )
            item.holds.update(started_at=self._began())
            reviewing.give_verdict(
                item=item, reviewer=reviewer, findings=findings, seconds_ago=self._spend(SECONDS["review"])
            )

    def _began(self) -> datetime:
        return timezone.now() - timedelta(seconds=self._seconds_ago + 1)

    def _spend(self, seconds: int) -> list[float]:
        self._seconds_ago -= seconds
        return [self._seconds_ago + seconds, self._seconds_ago]
