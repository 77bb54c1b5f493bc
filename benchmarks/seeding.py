"""Fill an empty site with a campaign under way, by SQL, and print its users' API tokens, the admin's first.

The only argument is a `workload.Size` as a JSON list. The site gets the rows that the services would have
made, except for spot-checks: accepted work by 55 qualified annotators over three weeks, a model's suggestion
for each open full task, gold labels, a pay rate and a budget. The images share a few generated photos.
"""

import io
import json
import os
import sys
from datetime import timedelta
from decimal import Decimal
from typing import Any

import PIL.Image
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from benchmarks.workload import ANNOTATORS, DISTINCT_LABELS, LINES, Size, label_of
from mlcore.synth import signs
from mlcore.text import fold

NAME = "Campaign"
DAYS, GOLD_LABELS = 21, 200
KEY_FACTOR, KEY_MODULUS, KEY_SUFFIX = 2654435761, 4294967291, "abcdefabcdefab"
"""Public keys are scattered over their index as random ones are, but can be turned back into numbers."""


def image_number(key: str) -> int:
    """Return the id of the seeded image with this public key."""
    return int(key.removesuffix(KEY_SUFFIX)) * pow(KEY_FACTOR, -1, KEY_MODULUS) % KEY_MODULUS


class Sql(str):
    """An SQL expression, in which `i` is the row's id."""


def fill(model: type[Model], first: int, last: int, **given: object) -> None:
    """Insert the rows with ids from `first` to `last`. A field that is not given has its default."""
    if first > last:
        return
    blank, columns, values, parameters = model(), [], [], []
    for field in model._meta.concrete_fields:
        value = given.get(field.attname, Sql("i") if field.primary_key else field.pre_save(blank, True))
        columns.append(connection.ops.quote_name(str(field.column)))
        values.append(value.replace("%", "%%") if isinstance(value, Sql) else "%s")
        parameters += [] if isinstance(value, Sql) else [field.get_db_prep_save(value, connection)]
    counting = f"SELECT CAST({first} AS bigint) UNION ALL SELECT i + 1 FROM n WHERE i < {last}"
    with connection.cursor() as cursor:
        insert = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)})"
        cursor.execute(
            f"WITH RECURSIVE n(i) AS ({counting}) {insert} SELECT {', '.join(values)} FROM n", parameters
        )
        for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)


def _create_lookup_tables(size: Size) -> None:
    """Create the temporary tables from which rows take their labels and dates."""
    from annotation.labeling.models import Annotation

    as_json = Annotation._meta.get_field("labels")
    with connection.cursor() as cursor:
        json_type, moment = as_json.db_type(connection), connection.data_types["DateTimeField"]
        cursor.execute(f"CREATE TEMP TABLE texts (k int PRIMARY KEY, labels {json_type}, folded text)")
        cursor.execute(f"CREATE TEMP TABLE days (k int PRIMARY KEY, day date, moment {moment})")
        for number in range(min(DISTINCT_LABELS, size.images + 1)):
            lines = label_of(number, size.lines)
            for key, labels in (
                (number, lines),
                (DISTINCT_LABELS + number, [{"text": lines[0]["text"], "mask": None}]),
                (2 * DISTINCT_LABELS + number, [line | {"score": 0.9} for line in lines]),
            ):
                folded = "\n".join(fold(str(one["text"])) for one in labels)
                cursor.execute(
                    "INSERT INTO texts VALUES (%s, %s, %s)",
                    [key, as_json.get_db_prep_save(labels, connection), folded],
                )
        for number in range(DAYS):
            then = timezone.now() - timedelta(days=DAYS - number)
            cursor.execute(
                "INSERT INTO days VALUES (%s, %s, %s)",
                [number, then.date(), connection.ops.adapt_datetimefield_value(then)],
            )


def seed(size: Size) -> list[str]:
    from annotation.accounts.models import User
    from annotation.accounts.services import create_token
    from annotation.costs.services import ledgers, pay
    from annotation.images import files
    from annotation.images.models import DuplicateGroup, Image, ImageHash
    from annotation.labeling.models import AcceptedLabel, Task
    from annotation.projects.services import create_project
    from annotation.review.models import AnnotatorState

    users = [
        User.objects.create(username=f"simulated-{n}", is_superuser=n == 0) for n in range(ANNOTATORS + 1)
    ]
    # Simulated annotators take no time, which would get them paused. The budget is never reached.
    settings = {"least_seconds": 0, "budget": Decimal(10**7)}
    # The seeded val labels began from nothing, so the sweep would have found that there are enough.
    settings["needs_unassisted_val"] = False
    if size.without_task:
        settings["random_percent"] = 10
    project = create_project(by=users[0], name=NAME, **settings)
    for user in users[1:]:
        member = project.members.create(user=user, role="annotator")
        AnnotatorState.objects.create(member=member, qualified=["full", "weak"])
    pay.set_rate(project=project, by=None, amount=Decimal(25))
    path, *others = (
        files.store(project.pk, "sign.jpg", _photo(n)).unblurred.path for n in range(size.photos)
    )

    _create_lookup_tables(size)
    full, weak, total, own = size.full, size.weak, size.images, {"project_id": project.pk}
    text = f"CAST(i * {KEY_FACTOR} % {KEY_MODULUS} AS text)"
    split = f"CASE WHEN i > {full} OR i % 6 < 4 THEN 'train' WHEN i % 6 = 4 THEN 'val' ELSE 'test' END"
    fill(DuplicateGroup, 1, full + weak, **own, split=Sql(split), split_reason="given")
    fill(DuplicateGroup, full + weak + 1, total, **own)
    hashed = {"sha256": Sql(f"{text} || '{'0' * 54}'")}
    bands = {
        f"band_{n}": Sql(f"i * {prime} % 65521") for n, prime in enumerate((7919, 104729, 15485863, 31337))
    }
    name = Sql("'IMG_' || CAST(i AS text) || '.jpg'")
    fill(
        Image, 1, total, **own, **hashed, **bands, key=Sql(f"{text} || '{KEY_SUFFIX}'"), group_id=Sql("i"),
        name=name, path=name, original=path, unblurred=path, served=path,
        width=signs.DEMO.width, height=signs.DEMO.height, privacy="declared",
    )  # fmt: skip
    for number, other in enumerate(others, start=1):
        Image.objects.filter(pk__in=range(number, total + 1, size.photos)).update(served=other)
    fill(ImageHash, 1, total, **own, **hashed, image_id=Sql("i"))
    for kind, first, count, done in (
        ("full", 1, full, size.full_done),
        ("weak", full + 1, weak, size.weak_done),
    ):
        _fill_accepted_work(project, kind, first, first + done - 1)
        fill(Task, first + done, first + count - 1, **own, image_id=Sql("i"), kind=kind)
    gold = min(GOLD_LABELS, size.full_done)
    AcceptedLabel.objects.filter(image__lte=gold).update(gold=True)
    _fill_suggestions(1, gold)
    _fill_suggestions(size.full_done + 1, full)
    if size.without_task:
        _fill_image_scores(total)
    if size.blurred_since_release:
        _fill_matches(full + 1, full + size.weak_done)
        _fill_release_and_later_blurs(project, size, path)
    ledgers.sum_up(project)
    return [create_token(user=user, name="benchmark")[1] for user in users]


def _photo(seed: int) -> bytes:
    PIL.Image.fromarray(signs.generate(seed).pixels).save(jpeg := io.BytesIO(), "JPEG")
    return jpeg.getvalue()


def _fill_suggestions(first: int, last: int) -> None:
    """Give these images a suggestion by the pretrained model, which happens to be right."""
    from annotation.labeling.models import Suggestion

    readings = f"(SELECT labels FROM texts WHERE k = i % {DISTINCT_LABELS} + {2 * DISTINCT_LABELS})"
    key = f"CAST(i AS text) || '{KEY_SUFFIX}'"
    fill(Suggestion, first, last, key=Sql(key), image_id=Sql("i"), model_version=0, readings=Sql(readings))


def _fill_matches(first: int, last: int) -> None:
    """Give these weak labels a model's matches. It finds nine in ten keywords, all unconfirmed."""
    from annotation.labeling.models import Suggestion

    line = label_of(0)[0] | {"score": 0.9}
    unmatched = "CASE WHEN i % 10 = 0 THEN 1 ELSE 0 END"
    fill(
        Suggestion, first, last, key=Sql(f"CAST(i AS text) || '{KEY_SUFFIX}'"), image_id=Sql("i"),
        model_version=0, weak_label_id=Sql("i"), matches=[line], unmatched=Sql(unmatched),
        unconfirmed=Sql(f"1 - {unmatched}"),
    )  # fmt: skip


def _fill_release_and_later_blurs(project: Any, size: Size, path: str) -> None:
    """Put all accepted labels in a release, and then blur the first line of some full images."""
    from annotation.datasets.models import Entry
    from annotation.labeling.services import summaries

    release = project.releases.create(
        name="v1", card={}, job=project.jobs.create(kind="release", state="done")
    )
    same, name = Sql("i"), Sql("'IMG_' || CAST(i AS text) || '.jpg'")
    entry = {"release_id": release.pk, "image_id": same, "name": name, "split": "train", "served": path}
    fill(Entry, 1, size.full_done, **entry, covers=[], checked=True, full_id=same)
    fill(Entry, size.full + 1, size.full + size.weak_done, **entry, covers=[], checked=True, weak_id=same)
    cover = {"id": "0" * 24, "kind": "face", "points": label_of(0)[0]["points"], "by": None}
    blurred = project.images.filter(pk__lte=size.blurred_since_release)
    blurred.update(covers=[cover], withheld_at=timezone.now())
    for image in blurred:
        summaries.refresh(image)


def _fill_image_scores(count: int) -> None:
    from annotation.labeling.models import ImageScore

    fill(
        ImageScore, 1, count, model_version=0, doubt=Sql("i % 101 / 100.0"), line_doubt=Sql("i % 97 / 96.0"),
        text=Sql(f"(SELECT folded FROM texts WHERE k = i % {DISTINCT_LABELS})"),
    )  # fmt: skip


def _fill_accepted_work(project: Any, kind: str, first: int, last: int) -> None:
    """Insert accepted tasks. Each has the id of its image, and so has every row that goes with it."""
    from annotation.costs.models import Piece, TimeEntry
    from annotation.labeling.models import AcceptedLabel, Annotation, Chunk, Lease, Task

    size, seconds, lines = (100, 98 * LINES, LINES) if kind == "full" else (800, 9, 1)
    chunk, same = f"({first} + (i - {first}) / {size})", Sql("i")
    user, own = Sql(f"2 + {chunk} % {ANNOTATORS}"), {"project_id": project.pk}
    day, moment = (Sql(f"(SELECT {name} FROM days WHERE k = i % {DAYS})") for name in ("day", "moment"))
    key = f"i % {DISTINCT_LABELS} + {DISTINCT_LABELS * (kind == 'weak')}"
    labels, folded = (Sql(f"(SELECT {name} FROM texts WHERE k = {key})") for name in ("labels", "folded"))
    about = {"image_id": same, "kind": kind}
    fill(
        Chunk,
        first,
        first + (last - first) // size,
        **own,
        annotator_id=Sql(f"2 + i % {ANNOTATORS}"),
        kind=kind,
        state="accepted",
        size=size,
    )
    fill(Task, first, last, **own, **about, state="accepted", chunk_id=Sql(chunk), latest_id=same)
    fill(
        Annotation,
        first,
        last,
        **about,
        labels=labels,
        task_id=same,
        chunk_id=Sql(chunk),
        chunk_round=1,
        author_id=user,
    )
    fill(
        AcceptedLabel,
        first,
        last,
        **own,
        **about,
        annotation_id=same,
        checked=True,
        text=folded,
        horizontal=lines * (kind == "full"),
    )
    times = dict.fromkeys(("started_at", "expires_at", "ended_at"), moment)
    fill(Lease, first, last, **own, **times, task_id=same, user_id=user, round=1, slot=0, ending="submitted")
    booking = own | {
        "user_id": user,
        "activity": kind,
        "kind": kind,
        "day": day,
        "rate_id": project.rates.get().pk,
    }
    fill(
        TimeEntry, first, last, **booking, task_id=same, round=1, ended_at=moment, milliseconds=1000 * seconds
    )
    fill(
        Piece,
        first,
        last,
        **booking,
        task_id=same,
        annotation_id=same,
        images=1,
        lines=lines,
        worked_at=moment,
    )


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "streetscribe.settings"
    from streetscribe.commands import site

    site.start()
    postgresql = connection.vendor == "postgresql"
    with transaction.atomic(), connection.cursor() as cursor:
        if postgresql:  # Checking each key at the commit would take longer than all the rest.
            cursor.execute("SET LOCAL session_replication_role = replica")
        tokens = seed(Size(*json.loads(sys.argv[1])))
    with connection.cursor() as cursor:
        # A running site has had its autovacuum. SQLite has no such thing, and gets no help.
        for statement in ("VACUUM ANALYZE", "CHECKPOINT") if postgresql else ():
            cursor.execute(statement)
    print(json.dumps(tokens))


if __name__ == "__main__":
    main()
