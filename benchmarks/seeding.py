"""Filling an empty site with a campaign under way, by SQL: python -m benchmarks.seeding FULL WEAK DONE POOL

It has the rows that the services would have made, but for spot-checks. All images share one generated photo,
and the work is by 55 simulated people over three weeks. It prints their API tokens, the admin's first.
DONE is the share of the tasks that are accepted. POOL more images have a score and no task.
"""

import io
import json
import os
import sys
from datetime import timedelta
from decimal import Decimal
from random import Random
from typing import Any

import PIL.Image
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from mlcore.regions import Region
from mlcore.selection.appraisal import LOOK_BYTES
from mlcore.synth import signs
from mlcore.synth.wording import Vocabulary
from mlcore.text import fold

NAME = "Campaign"
PEOPLE, DAYS, LINES, TEXTS = 55, 21, 8, 10_000
RARE = {"latin": "ZEPHYR", "chinese": "麤鱻"}
"""Each is in one label of a thousand."""


def lines_of(number: int) -> list[dict[str, Any]]:
    rng, texts = Random(number), []
    for index in range(LINES):
        rare = RARE.get({(0, 0): "latin", (1, 0): "chinese"}.get((number % 1000, index), ""))
        texts.append(rare or _WORDS.name(rng))
    corners = [(60 + 450 * (index % 2), 40 + 160 * (index // 2)) for index in range(LINES)]
    return [
        Region(((x, y), (x + 380.5, y + 2), (x + 380.5, y + 82), (x, y + 80)), text).to_json()
        for (x, y), text in zip(corners, texts, strict=True)
    ]


_WORDS = Vocabulary(map(chr, range(0x4E00, 0x4E00 + 2500)))


class Sql(str):
    """An expression of `i`, the row's number."""


def fill(model: type[Model], first: int, last: int, **given: object) -> None:
    """Rows with these ids. A field that is not given has its default."""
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


def _lookup_tables() -> None:
    from annotation.labeling.models import Annotation

    as_json = Annotation._meta.get_field("labels")
    with connection.cursor() as cursor:
        json_type, moment = as_json.db_type(connection), connection.data_types["DateTimeField"]
        cursor.execute(f"CREATE TEMP TABLE texts (k int PRIMARY KEY, labels {json_type}, folded text)")
        cursor.execute(f"CREATE TEMP TABLE days (k int PRIMARY KEY, day date, moment {moment})")
        for number in range(TEXTS):
            lines = lines_of(number)
            for key, labels in (
                (number, lines),
                (TEXTS + number, [{"text": lines[0]["text"], "mask": None}]),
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


def seed(full: int, weak: int, share_done: float, pool: int) -> list[str]:
    from annotation.accounts.models import User
    from annotation.accounts.services import create_token
    from annotation.costs.services import ledgers, pay
    from annotation.images import files
    from annotation.images.models import DuplicateGroup, Image, ImageHash
    from annotation.labeling.models import Task
    from annotation.projects.services import create_project

    users = [User.objects.create(username=f"simulated-{n}", is_superuser=n == 0) for n in range(PEOPLE + 1)]
    project = create_project(by=users[0], name=NAME, least_seconds=0, random_percent=10)
    for user in users[1:]:
        project.members.create(user=user, role="annotator")
    pay.set_rate(project=project, by=None, amount=Decimal(25))
    PIL.Image.fromarray(signs.generate(0).pixels).save(jpeg := io.BytesIO(), "JPEG")
    path = files.store(project.pk, "sign.jpg", jpeg.getvalue()).unblurred.path

    _lookup_tables()
    total, own, text = (
        full + weak + pool,
        {"project_id": project.pk},
        "CAST(i * 2654435761 % 4294967291 AS text)",
    )
    split = f"CASE WHEN i > {full} OR i % 6 < 4 THEN 'train' WHEN i % 6 = 4 THEN 'val' ELSE 'test' END"
    fill(DuplicateGroup, 1, full + weak, **own, split=Sql(split), split_reason="given")
    fill(DuplicateGroup, full + weak + 1, total, **own)
    hashed = {"sha256": Sql(f"{text} || '{'0' * 54}'")}
    bands = {
        f"band_{n}": Sql(f"i * {prime} % 65521") for n, prime in enumerate((7919, 104729, 15485863, 31337))
    }
    fill(
        Image, 1, total, **own, **hashed, **bands, key=Sql(f"{text} || 'abcdefabcdefab'"), group_id=Sql("i"),
        name=Sql("'IMG_' || CAST(i AS text) || '.jpg'"), original=path, unblurred=path, served=path,
        width=signs.DEMO.width, height=signs.DEMO.height, privacy="declared",
    )  # fmt: skip
    fill(ImageHash, 1, total, **own, **hashed, image_id=Sql("i"))
    for kind, first, count in (("full", 1, full), ("weak", full + 1, weak)):
        done = round(share_done * count)
        _work(project, kind, first, first + done - 1)
        fill(Task, first + done, first + count - 1, **own, image_id=Sql("i"), kind=kind)
    if pool:
        _appraisals(total)
    ledgers.sum_up(project)
    return [create_token(user=user, name="benchmark")[1] for user in users]


def _appraisals(count: int) -> None:
    from annotation.labeling.models import ImageScore

    rng = Random(0)
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMP TABLE looks (k int PRIMARY KEY, look text)")
        cursor.executemany(
            "INSERT INTO looks VALUES (%s, %s)", [(k, rng.randbytes(LOOK_BYTES).hex()) for k in range(9973)]
        )
    fill(
        ImageScore, 1, count, model_version=0, boxes=Sql("i % 17"), faint=Sql("i % 5"),
        undetected=Sql("i % 13 / 4.0"), unread=Sql("i % 11 / 3.0"), headline=Sql("i % 101 / 100.0"),
        characters=Sql(f"(SELECT folded FROM texts WHERE k = i % {TEXTS})"),
        look=Sql("(SELECT look FROM looks WHERE k = i % 9973)"),
        route=Sql("CASE WHEN i % 7 = 0 THEN 'undetected' ELSE 'unread' END"),
    )  # fmt: skip


def _work(project: Any, kind: str, first: int, last: int) -> None:
    """Accepted tasks. Each has the id of its image, and so has every row that goes with it."""
    from annotation.costs.models import Piece, TimeEntry
    from annotation.labeling.models import AcceptedLabel, Annotation, Chunk, ImageExposure, Lease, Task

    size, seconds, lines = (100, 98 * LINES, LINES) if kind == "full" else (800, 9, 1)
    chunk, same = f"({first} + (i - {first}) / {size})", Sql("i")
    user, own = Sql(f"2 + {chunk} % {PEOPLE}"), {"project_id": project.pk}
    day, moment = (Sql(f"(SELECT {name} FROM days WHERE k = i % {DAYS})") for name in ("day", "moment"))
    key = f"i % {TEXTS} + {TEXTS * (kind == 'weak')}"
    labels, folded = (Sql(f"(SELECT {name} FROM texts WHERE k = {key})") for name in ("labels", "folded"))
    about = {"image_id": same, "kind": kind}
    fill(
        Chunk,
        first,
        first + (last - first) // size,
        **own,
        annotator_id=Sql(f"2 + i % {PEOPLE}"),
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
    fill(ImageExposure, first, last, image_id=same, user_id=user, task_id=same)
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
        tokens = seed(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4]))
    with connection.cursor() as cursor:
        # A running site has had its autovacuum. SQLite has no such thing, and gets no help.
        for statement in ("VACUUM ANALYZE", "CHECKPOINT") if postgresql else ():
            cursor.execute(statement)
    print(json.dumps(tokens))


if __name__ == "__main__":
    main()
