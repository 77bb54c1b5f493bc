from decimal import Decimal

import pytest
from django.db import connection, transaction
from django.db.utils import ProgrammingError

from annotation import sql
from annotation.images.models import Image
from annotation.labeling.models import Annotation, Lease, Task
from annotation.projects.models import Project
from tests.pictures import line


def values_of(instance):
    values = [getattr(instance, field.attname) for field in instance._meta.concrete_fields]
    return [(type(value), str(value)) for value in values]


def test_instances_are_read_as_a_query_set_reads_them(campaign):
    campaign.set(budget="1234.50")
    campaign.add(1, tasks="full")
    campaign.submit(campaign.ann, campaign.take(campaign.ann))
    for model in (Project, Image, Task, Lease, Annotation):
        table, expected = model._meta.db_table, values_of(model.objects.get())
        assert values_of(sql.one(f"SELECT {sql.columns(model)} FROM {table}").instance(model)) == expected
    returned = sql.one(f"UPDATE labeling_lease SET id = id RETURNING {sql.columns(Lease)}")
    assert values_of(returned.instance(Lease)) == values_of(Lease.objects.get())


def test_what_is_written_is_read_back_by_a_query_set(campaign):
    [image] = campaign.add(1)
    label = sql.insert(Annotation(image_id=image, kind="full", labels=[line("100% 招牌 %(pk)s '")]))
    stored = Annotation.objects.get(created_at=label.created_at)
    assert (stored, stored.labels) == (label, label.labels)
    project = Project.objects.get()
    project.budget, project.name = Decimal("0.10"), "Not written"
    sql.update(project, "budget")
    assert Project.objects.exclude(name=project.name).get().budget == Decimal("0.10")


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite prepares every statement")
def test_only_plain_statements_are_prepared_and_their_errors_are_djangos(db):
    for _ in range(3):
        sql.rows("SELECT 'plain' FROM projects_project WHERE id = %(id)s", id=1)
        Project.objects.filter(pk=1).count()
    prepared = str([row.value() for row in sql.rows("SELECT statement FROM pg_prepared_statements")])
    assert "'plain'" in prepared
    assert "__count" not in prepared
    with pytest.raises(ProgrammingError), transaction.atomic():
        sql.rows("SELECT nothing")
