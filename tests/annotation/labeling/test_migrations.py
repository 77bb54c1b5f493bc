import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from annotation.labeling.models import ImageExposure, Task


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
