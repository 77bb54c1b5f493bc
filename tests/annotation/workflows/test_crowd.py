"""A random crowd that does everything at once, each person on a connection of their own."""

import io
import os
import random
import zipfile
from collections import Counter
from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F
from django.utils import timezone

from annotation.datasets.tasks import sweep as sweep_files
from annotation.images.models import Image
from annotation.jobs import runner
from annotation.jobs import services as jobs
from annotation.jobs.models import Job
from annotation.labeling.models import Annotation, Lease
from annotation.workflows.tasks import sweep
from tests.annotation.workflows.invariants import assert_consistent, assert_erased_are_gone
from tests.campaign import at_once
from tests.pictures import as_json, box, line, lsvt_line

pytestmark = pytest.mark.django_db(transaction=True)
STEPS = int(os.environ.get("STREETSCRIBE_TEST_STEPS", 15))
SEED = int(os.environ.get("STREETSCRIBE_TEST_SEED", 0))
VERDICTS = [
    [],
    [],
    [{"kind": "missed"}],
    [{"kind": "missed", "points": box(60, 40, 90, 60), "correction": {"text": "漏"}}],
]


class Crowd:
    def __init__(self, campaign):
        self.campaign, self.path, self.done = campaign, campaign.path, Counter()
        self.images = campaign.add(12 + 2 * STEPS, tasks="full") + campaign.add(STEPS, tasks="weak")
        self.images += campaign.add(3, full=True)
        self.by_id = Image.objects.in_bulk()
        self.erased, self.waiting = set(), set()
        """The ids of the photos that the server has said it withholds."""

    def call(self, person, method, path, payload=None):
        """The answer, or None for a refusal. A deadlock would be a 503."""
        reply = person.request(method, path, payload)
        assert reply.status in (200, 201, 202, 204, 404, 409), (path, reply)
        self.done[path.rpartition("/")[2]] += reply.status < 300
        return (reply.json() or {}) if reply.status < 300 else None

    def withheld(self):
        """A check, to make after a request, that it handed out no photo that was withheld all the while."""
        declared, erased, waiting = self.done["declaring"], set(self.erased), set(self.waiting)

        def check(keys):
            barred = erased | waiting if declared == self.done["declaring"] else erased
            assert not {self.by_id[pk].key for pk in barred} & set(keys)

        return check

    def annotate(self, person, rng):
        check, kind = self.withheld(), rng.choice(["full", "full", "weak"])
        tasks = self.campaign.claim(person, kind, rng.randint(1, 2))["assignments"]
        check(task["photo"]["key"] for task in tasks)
        for task in tasks:
            check, key = self.withheld(), task["photo"]["key"]
            check([key] if person.request("GET", task["photo"]["url"]).status == 200 else [])
            if rng.random() < 0.15:
                self.call(
                    person, "POST", f"photos/{key}/covers", {"points": box(0, 0, rng.randint(5, 90), 40)}
                )
            what = rng.choice(["submit"] * 6 + ["draft", "activity", "skip"])
            content = {"lines": [line(rng.choice(["招牌"] * 9 + ["京A12345"]))], "keywords": [{"text": "店"}]}
            content = content if what in ("submit", "draft") else {}
            content |= {} if what == "draft" else {"activity": rng.choice([[], [1, 0]])}
            content |= {"claim": rng.randint(1, 2)} if what == "submit" and rng.random() < 0.7 else {}
            check, method = self.withheld(), "PUT" if what == "draft" else "POST"
            receipt = self.call(person, method, f"leases/{task['lease']}/{what}", content) or {}
            check(one["photo"]["key"] for one in receipt.get("assignments", []))
        if rng.random() < 0.2 and (last := self.call(person, "POST", f"{self.path}/reopen", {})):
            self.call(person, "POST", f"edits/{last['id']}/save", {"lines": [line("补")], "activity": [1, 0]})
        if rng.random() < 0.2:
            self.call(person, "DELETE", f"{self.path}/claim")
        for fault in person.get(f"{self.path}/feedback")["results"][:1]:
            self.call(person, "POST", f"faults/{fault['id']}/dispute", {"reason": "没错"})

    def review(self, person, rng):
        check = self.withheld()
        if item := person.post(
            f"{self.path}/review", {"queue": rng.choice(["sample"] * 4 + ["conflict", "requested"])}
        )["item"]:
            check([item["photo"]["key"]])
            verdict = {"faults": rng.choice(VERDICTS), "activity": [1, 0]}
            self.call(person, "POST", f"review-items/{item['id']}/verdict", verdict)

    def manage(self, person, rng):
        for chunk in self.campaign.chunks()[-4:]:
            if rng.random() < 0.3:
                self.call(person, "POST", f"chunks/{chunk['id']}/close")
        self.call(person, "POST", f"{self.path}/tasks/withdraw", {"images": rng.sample(self.images, 2)})
        self.call(
            person, "POST", f"{self.path}/tasks", {"kind": "full", "images": rng.sample(self.images, 4)}
        )
        for fault in person.get(f"{self.path}/disputes?state=open")["results"]:
            self.call(
                person,
                "POST",
                f"disputes/{fault['dispute']['id']}/decision",
                {"overturn": rng.random() < 0.7},
            )
        if rng.random() < 0.3:
            labels = as_json({self.by_id[pk].name: [lsvt_line("外")] for pk in rng.sample(self.images, 3)})
            self.campaign.bring({"x.json": labels}, standing=rng.choice(["accepted", "review"]))

    def edit(self, person, rng):
        """Changes labels in every way that there is, whatever state they are in."""
        for row in rng.choices(found, k=3) if (found := self.campaign.lines()["results"]) else ():
            text = rng.choice(["招牌", "招O", "改"])
            self.call(person, "PATCH", f"labels/{row['annotation']}/lines/{row['line']}", {"text": text})
            if opened := self.call(person, "POST", f"photos/{row['photo']}/edits", {}):
                self.call(person, "POST", f"edits/{opened['id']}/save", {"lines": [line(text * 2)]})
        asked = {"to": rng.choice(["review", "rework"]), "images": rng.sample(self.images, 4)}
        self.call(person, "POST", f"{self.path}/send-back", asked)
        if made := self.call(
            person, "POST", f"{self.path}/replacements", {"text": "招", "replacement": "门"}
        ):
            for step, job in [("start", "job"), ("undo", "undo_job")][: rng.randint(1, 2)]:
                started = self.call(person, "POST", f"replacements/{made['id']}/{step}")
                assert runner.run(jobs.claim(started[job]["id"])).state == "done"

    def withhold(self, person, rng):
        """Aims at the head of the queue, where people are at work."""
        held = list(Lease.objects.filter(ended_at=None).values_list("task__image", flat=True))
        chosen = [rng.choice(held or self.images[:-3]), rng.choice(self.images[:-3])][: rng.randint(1, 2)]
        action = rng.choice(["erase", "blur", "declare", "declare"])
        if action == "declare":
            self.waiting.clear()
            self.done["declaring"] += 1
            self.call(person, "DELETE", f"{self.path}/blurring")
        else:
            self.call(person, "POST", f"{self.path}/images/{action}", {"images": chosen})
            (self.erased if action == "erase" else self.waiting).update(chosen)

    def publish(self, person, rng):
        releases = [{"release": one["name"]} for one in person.get(f"{self.path}/releases")]
        what, options = rng.choice(
            [("releases", {"name": f"v{rng.random()}"}), ("exports", rng.choice([{}, *releases]))]
        )
        if job := self.call(person, "POST", f"{self.path}/{what}", options):
            ended = runner.run(jobs.claim(job["id"]))
            assert ended.state == "done" or "blurred" in ended.error, (ended.state, ended.error)
        for job in Job.objects.filter(kind="export", state="done").order_by("-pk")[:2]:
            self.download(person, job)

    def download(self, person, job):
        check, reply = self.withheld(), person.request("GET", f"jobs/{job.pk}/download")
        if reply.status == 200:
            with zipfile.ZipFile(io.BytesIO(reply.content)) as archive:
                names = archive.namelist()
                assert b"A12345" not in archive.read("labels.json")
            check(image.key for image in self.by_id.values() if f"images/{image.name}" in names)

    def hurry_time(self, _nobody, _rng):
        for lease in Lease.objects.filter(ended_at=None, expires_at__gt=timezone.now()):
            Lease.objects.filter(pk=lease.pk).update(expires_at=F("expires_at") - timedelta(hours=1))
        sweep(), sweep_files()


def repeat(action, person, seed):
    rng = random.Random(seed)
    for _ in range(STEPS):
        action(person, rng)


@pytest.mark.parametrize("rework_by", ["author", "anyone"])
def test_a_crowd_doing_everything_at_once_meets_no_error_and_leaves_no_contradiction(
    campaign, settings, rework_by
):
    campaign.set(
        full_chunk_size=2, weak_chunk_size=3, sample_floor=0, second_opinion_percent=10, rework_by=rework_by
    )
    crowd, rae = Crowd(campaign), campaign.rae
    actors = [
        (crowd.annotate, one)
        for one in (campaign.ann, campaign.ann.another_tab(), campaign.bob, rae.another_tab())
    ]
    actors += [(crowd.review, one) for one in (rae, rae.another_tab(), campaign.member("rex", "reviewer"))]
    actors += [(crowd.manage, campaign.admin), (crowd.hurry_time, None)]
    actors += [
        (crowd.withhold, campaign.member("eve", "admin")),
        (crowd.edit, campaign.member("eli", "admin")),
        (crowd.publish, campaign.member("pat", "admin")),
    ]
    at_once(*[partial(repeat, *actor, seed) for seed, actor in enumerate(actors, start=100 * SEED)])
    print(crowd.done)
    assert Annotation.objects.exclude(author=None).exists()
    assert crowd.erased
    assert_consistent()
    assert_erased_are_gone(settings.MEDIA_ROOT)
    for job in Job.objects.filter(kind="export", state="done"):
        crowd.download(campaign.admin, job)
