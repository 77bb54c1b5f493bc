"""A project and its people, who use the real API inside the test's own process."""

import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from itertools import count, islice
from threading import Barrier
from urllib.parse import urlencode

import django.test
import pytest
from django.db import connection

from annotation.accounts.models import User
from annotation.images.models import Image
from annotation.jobs import runner
from annotation.jobs import services as jobs
from annotation.jobs.models import Job
from annotation.projects.models import Member
from tests.client import PASSWORD, ApiError, Client, Reply
from tests.pictures import as_json, box, line, lsvt_line, photo


class Person(Client):
    """Signed in, if given a name."""

    def __init__(self, name=None, *, site_admin=False, headers=None, csrf=False):
        super().__init__("", headers)
        self.browser = django.test.Client(enforce_csrf_checks=csrf)
        if name:
            self.user = User.objects.create_user(name, password=PASSWORD, is_superuser=site_admin)
            self.browser.force_login(self.user)

    def send(self, method, path, body, headers):
        kind = headers.pop("Content-Type")
        response = self.browser.generic(method, path, body or b"", kind, headers=headers)
        return Reply(response.status_code, response.headers, response.getvalue())

    def another_tab(self):
        tab = Person()
        tab.user, tab.browser.cookies = self.user, self.browser.cookies
        return tab


@contextmanager
def refused(status, saying="", code=None):
    with pytest.raises(ApiError) as caught:
        yield
    assert (caught.value.status, caught.value.code) == (status, code or caught.value.code)
    assert saying in caught.value.detail


def run_jobs(*kinds):
    """Be the worker for the waiting jobs of these kinds. Returns their rows as they ended."""
    waiting = Job.objects.filter(state="queued", kind__in=kinds).order_by("pk")
    return [runner.run(jobs.claim(job.pk)) for job in waiting]


def at_once(*actions):
    """Each action's result, from threads with their own connections that start together."""
    start = Barrier(len(actions))

    def act(action):
        try:
            connection.ensure_connection()
            start.wait(60)
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(act, actions))


def image_of(shown):
    """The id of a task's or a review item's image, which its payload doesn't tell."""
    return Image.objects.get(key=shown["photo"]["key"]).pk


def rows_of(*texts):
    """Lines with these texts, one below the other. None leaves its row empty."""
    return [
        {"points": box(4, top, 92, top + 10), "text": text}
        for top, text in zip(count(2, 12), texts)
        if text is not None
    ]


def no_faults(item):
    return []


def first_line_wrong(item):
    return [{"kind": "text", "line": 0, "remark": "错字"}]


def first_line_corrected(item):
    return [{"kind": "text", "line": 0, "correction": {"text": "改正"}}]


class Campaign:
    """Annotators ann and bob, reviewer rae, an admin, and an outsider who has an account."""

    def __init__(self, name="Streets", admin=None):
        self.admin = admin or Person("admin", site_admin=True)
        self.id = self.admin.post(
            "projects", {"name": name, "least_seconds": 0, "unassisted_percent": 0, "random_percent": 10}
        )["id"]
        self.path = f"projects/{self.id}"
        self._seeds = count(1000)

    ann = cached_property(lambda self: self.member("ann"))
    bob = cached_property(lambda self: self.member("bob"))
    rae = cached_property(lambda self: self.member("rae", "reviewer"))
    outsider = cached_property(lambda self: Person("outsider"))

    def member(self, name, role="annotator"):
        person = Person(name)
        Member.objects.create(project_id=self.id, user=person.user, role=role)
        return person

    def set(self, **settings):
        self.admin.patch(self.path, settings)

    def get(self, what):
        return self.admin.get(f"{self.path}/{what}")

    def post(self, what, payload=None):
        return self.admin.post(f"{self.path}/{what}", payload)

    def bring(self, files, **options):
        """Import {name: bytes}, and return the report."""
        job = self.admin.upload(self.id, files, **options)
        run_jobs("import")
        return self.admin.wait(job)["report"]

    def add(self, number, *, full=False, weak=False, **options):
        """Import new photos, with labels if asked. Returns their ids."""
        seeds = list(islice(self._seeds, number))
        files = {f"{seed}.jpg": photo(seed) for seed in seeds}
        if full:
            files["labels.json"] = as_json({seed: [lsvt_line()] for seed in seeds})
        if weak:
            files["keywords.json"] = as_json({seed: [{"transcription": "招牌"}] for seed in seeds})
        assert self.bring(files, **options)["problems"] == []
        return [image["id"] for image in self.images()[-number:]]

    def images(self):
        return self.get("images?limit=1000")["results"][::-1]

    def image(self, image_id):
        return self.admin.get(f"images/{image_id}")

    def chunks(self):
        return self.get("chunks")["results"][::-1]

    def claim(self, person, kind="full", count=1):
        return person.post(f"{self.path}/claim", {"kind": kind, "count": count})

    def take(self, person, kind="full"):
        return next(iter(self.claim(person, kind)["assignments"]), None)

    def submit(self, person, task, lines=1, **more):
        labels = {"lines": [line()] * lines, "keywords": [{"text": "招牌"}] * lines}
        return person.post(f"leases/{task['lease']}/submit", labels | more)

    def label(self, person, number, kind="full", lines=1):
        for _ in range(number):
            self.submit(person, self.take(person, kind), lines)

    def item(self, by=None, queue="sample"):
        return (by or self.rae).post(f"{self.path}/review", {"queue": queue})["item"]

    def verdict(self, item, faults=(), by=None):
        return (by or self.rae).post(f"review-items/{item['id']}/verdict", {"faults": faults})["spot_check"]

    def accepted(self, image_id):
        """The labels of the image's accepted annotations."""
        return [one["labels"] for one in self.image(image_id)["annotations"] if one["accepted"]]

    def cover(self, image_id, points=None, kind="face", by=None):
        """Blur a part of the photo, by default where `line` puts its text."""
        key = Image.objects.get(pk=image_id).key
        return (by or self.admin).post(f"photos/{key}/covers", {"kind": kind, "points": points or box()})

    def labelled(self, *labels, **options):
        """Import a photo for each list of texts, with a line for each text. Returns their ids."""
        seeds = list(islice(self._seeds, len(labels)))
        lines = {
            seed: [{"points": row["points"], "transcription": row["text"]} for row in rows_of(*texts)]
            for seed, texts in zip(seeds, labels, strict=True)
        }
        files = {f"{seed}.jpg": photo(seed) for seed in seeds} | {"labels.json": as_json(lines)}
        assert self.bring(files, **options)["problems"] == []
        return [image["id"] for image in self.images()[-len(labels) :]]

    def texts(self, image_id):
        """The texts of the image's current full label."""
        annotations = self.image(image_id)["annotations"]
        [label] = (one["labels"] for one in annotations if one["current"] and one["kind"] == "full")
        return [line["text"] for line in label["lines"]]

    def open_edit(self, image_id, by=None, kind="full"):
        return (by or self.admin).post(f"photos/{Image.objects.get(pk=image_id).key}/edits", {"kind": kind})

    def edit(self, image_id, *texts, by=None):
        """Save a revision of the image's full label, with a line for each text."""
        opened = self.open_edit(image_id, by)
        return (by or self.admin).post(f"edits/{opened['id']}/save", {"lines": rows_of(*texts)})["annotation"]

    def lines(self, by=None, **filters):
        return (by or self.admin).get(f"{self.path}/lines?{urlencode(filters)}")

    def notices(self):
        return [notice["code"] for notice in self.get("notices")]

    def review(self, faults=no_faults, by=None):
        """Give verdicts until a check is decided. Returns the check, with the items seen."""
        seen = []
        while True:
            seen.append(item := self.item(by))
            check = self.verdict(item, faults(item), by)
            if check["state"] != "open":
                return check | {"seen": seen}

    def export(self, **options):
        """The export's files by name."""
        job = self.post("exports", options)
        run_jobs("export")
        self.admin.wait(job)
        with zipfile.ZipFile(io.BytesIO(self.admin.download(f"jobs/{job['id']}/download"))) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def exported(self, name="labels.json", **options):
        return json.loads(self.export(**options)[name])
