from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from annotation.labeling.models import AcceptedLabel, ImageExposure, ImageScore, Task


@pytest.mark.django_db(transaction=True)
def test_agreement_moves_to_its_task_and_only_reviewers_exposures_stay(campaign):
    images = campaign.add(3, tasks="full")
    first, second, _third = Task.objects.order_by("pk").values_list("pk", flat=True)
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    try:
        then = executor.migrate([("labeling", "0008_holdout_chance")]).apps
        holdouts, exposures = (
            then.get_model("labeling", name).objects for name in ("PrefillHoldout", "ImageExposure")
        )
        holdouts.create(task_id=first, project_id=campaign.id, withheld=False, lines=3, suggested=2, kept=1)
        holdouts.create(task_id=second, project_id=campaign.id, withheld=True)
        exposures.create(image_id=images[0], user_id=campaign.ann.user.pk, task_id=first)
        exposures.create(image_id=images[0], user_id=campaign.bob.user.pk)
    finally:
        MigrationExecutor(connection).migrate(latest)
    moved = Task.objects.order_by("pk").values_list(
        "prefill_holdout__withheld", "first_lines", "suggested_lines", "kept_lines"
    )
    assert list(moved) == [(False, 3, 2, 1), (True, None, None, None), (None, None, None, None)]
    assert ImageExposure.objects.get().user == campaign.bob.user


@pytest.mark.django_db(transaction=True)
def test_old_scores_go_and_tasks_keep_who_chose_them(campaign):
    first, second = campaign.add(2, tasks="full")
    Task.objects.filter(image=first).update(route="ranked", reason="rare")
    Task.objects.filter(image=second).update(route="drawn", reason="chance")
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    try:
        then = executor.migrate([("labeling", "0013_overview_indexes")]).apps
        numbers = dict.fromkeys(("model_version", "boxes", "faint", "undetected", "unread", "headline"), 0)
        then.get_model("labeling", "ImageScore").objects.create(image_id=first, look="00", **numbers)
    finally:
        MigrationExecutor(connection).migrate(latest)
    chosen = Task.objects.order_by("image").values_list("route", "reason")
    assert list(chosen) == [("unread", "uncertain"), ("drawn", "chance")]
    assert not ImageScore.objects.exists()


def test_lines_that_were_blurred_earlier_become_illegible_in_the_statistics(campaign):
    blurred, _plain = campaign.add(2, full=True)
    campaign.cover(blurred)
    labels = AcceptedLabel.objects.order_by("image").values_list("horizontal", "illegible", "withheld_text")
    AcceptedLabel.objects.update(horizontal=1, illegible=0, withheld_text="")
    migration = import_module("annotation.labeling.migrations.0012_count_blurred_lines")
    migration.count_blurred_lines_as_illegible(apps, None)
    assert list(labels) == [(0, 1, "招牌"), (1, 0, "")]
