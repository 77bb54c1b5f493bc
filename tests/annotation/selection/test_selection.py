from collections import Counter

import numpy as np
import pytest

from annotation.images import batch_jobs
from annotation.images.models import DuplicateGroup, Image
from annotation.jobs.models import Job
from annotation.labeling.models import AcceptedLabel, ImageScore, Suggestion, Task
from annotation.projects.models import Project
from annotation.selection import scoring, select_job
from mlcore.selection.ranking import stable_uniform
from tests.annotation.learning.versions import add_version, appraised
from tests.campaign import first_line_wrong, refused, run_jobs
from tests.hub import refusing_hub
from tests.pictures import line
from tests.signs import sign_files

FULL_HOURS, WEAK_HOURS = 792 / 3600, 8.6 / 3600


def select(campaign, **hours):
    job = campaign.post("selection", hours | {"seed": 1})
    run_jobs("select")
    return campaign.admin.wait(job)["report"]


def order(campaign):
    campaign.post("scoring")
    return run_jobs("score")[-1].report


def queue(kind="full"):
    return list(
        Task.objects.filter(kind=kind, state="open")
        .order_by("-priority", "pk")
        .values_list("image", flat=True)
    )


def why(campaign, image_id):
    choice = campaign.image(image_id)["choices"][-1]
    return choice["kind"], choice["route"], choice["reason"]


@pytest.fixture
def started(campaign):
    """A project that has val images, and leaves nothing to chance."""
    campaign.set(random_percent=0)
    appraised(campaign.add(2, full=True, split="val"))
    return campaign


SURE = {"doubt": 0.01, "line_doubt": 0.01}


def test_only_what_the_model_doubts_gets_a_task(started):
    (known,) = appraised(started.add(1), **SURE)
    (small_print,) = appraised(started.add(1), doubt=0.01)
    doubtful, matched = appraised(started.add(2, weak=True), **SURE)
    for image_id, doubt in ((doubtful, 0.5), (matched, 0.01)):
        Suggestion.objects.create(
            image_id=image_id,
            model_version=0,
            weak_label=AcceptedLabel.objects.get(image=image_id).annotation,
            matches=[line() | {"score": 0.5}],
            unconfirmed=1,
            doubt=doubt,
        )
    (unread,) = appraised(started.add(1))
    select(started, weak_hours=1, confirm_hours=1), select(started, full_hours=1)
    assert [why(started, one)[:2] for one in (unread, small_print, doubtful)] == [
        ("weak", "unread"), ("full", "unread"), ("confirm", "doubtful"),
    ]  # fmt: skip
    assert started.image(known)["choices"] == started.image(matched)["choices"] == []
    assert len(started.take(started.ann, "confirm")["labels"]["boxes"]) == 1


def test_by_default_weak_tasks_go_to_misread_photos_from_the_start_but_for_a_fifth(campaign):
    campaign.set(random_percent=Project().random_percent)
    campaign.add(1, weak=True)
    keyword = AcceptedLabel.objects.get().text.strip()
    appraised(campaign.add(20), doubt=0.9, text=f"a{keyword}b"), appraised(campaign.add(20), doubt=0.1)
    misread = appraised(campaign.add(20), doubt=0.3)
    select(campaign, weak_count=15)
    assert Counter(Task.objects.values_list("reason", flat=True)) == {"uncertain": 12, "chance": 3}
    assert set(Task.objects.filter(reason="uncertain").values_list("image", flat=True)) <= set(misread)


def test_photos_held_out_for_judging_get_no_further_task(started):
    appraised(started.add(2, weak=True))
    DuplicateGroup.objects.filter(split="train").update(held_out=True)
    assert select(started, full_count=2)["missing"] == 2


def test_full_tasks_are_all_random_while_the_model_leaves_no_photo_out(started):
    appraised(started.add(12))
    select(started, full_count=12)
    assert Counter(Task.objects.values_list("reason", "image__group__split")) == {
        ("chance", "train"): 8,
        ("chance", "val"): 2,
        ("chance", "test"): 2,
    }


def test_the_model_chooses_only_train_and_chance_keeps_its_share(started):
    started.set(random_percent=20, train_parts=1)
    easy, hard = appraised(started.add(30), **SURE), appraised(started.add(30))
    assert select(started, full_hours=25 * FULL_HOURS)["full"] == 25
    tasks = Task.objects.select_related("image__group")
    by_model = [task for task in tasks if task.reason != "chance"]
    assert len(by_model) == 20
    assert {(task.image_id in hard, task.image.group.split) for task in by_model} == {(True, "train")}
    by_chance = {task.image_id: task.image.group.split for task in tasks if task.reason == "chance"}
    assert set(by_chance.values()) == {"train", "val", "test"}
    assert by_chance.keys() & set(easy)


def test_until_there_is_a_val_split_chance_chooses_every_full_image(campaign):
    appraised(campaign.add(6), **SURE), appraised(campaign.add(6))
    select(campaign, full_hours=6 * FULL_HOURS)
    assert Counter(DuplicateGroup.objects.exclude(split="").values_list("split", flat=True)) == {
        "train": 4,
        "val": 1,
        "test": 1,
    }


def test_what_the_model_has_passed_over_never_goes_to_val(started):
    started.set(random_percent=20, train_parts=1)
    appraised(started.add(35)), appraised(started.add(5), **SURE)
    select(started, full_hours=5 * FULL_HOURS)
    started.set(random_percent=60)
    select(started, full_hours=10 * FULL_HOURS)
    started.post("tasks", {"kind": "full", "count": 100})
    held_out = DuplicateGroup.objects.filter(split__in=("val", "test"), split_reason="dealt").values_list(
        "pk", flat=True
    )
    assert len(held_out) >= 3
    assert stable_uniform(np.array(held_out)).max() < 0.2
    later = started.add(3, tasks="full")
    assert {started.image(one)["split"] for one in later} == {"train", "val", "test"}


def test_a_first_run_sets_aside_nothing_that_a_model_chose(campaign):
    campaign.set(random_percent=0, val_parts=0, working_alone=True)
    appraised(campaign.add(3)), appraised(campaign.add(1), **SURE)
    select(campaign, full_hours=1)
    campaign.label(campaign.ann, 3)
    with refused(409, code="no_val"):
        campaign.post("training", {})


def test_the_weak_queue_follows_the_scores_but_for_rework_and_later_tasks(started):
    started.set(weak_chunk_size=1, rework_by="anyone")
    images, full = started.add(8, tasks="weak"), appraised(started.add(2, tasks="full"))
    for tenths, image_id in enumerate(images):
        appraised([image_id], doubt=tenths / 10)
    assert order(started)["ordered"] == 8
    assert (queue("weak"), queue("full")) == (images[::-1], full)
    started.submit(started.ann, started.take(started.ann, "weak"), keywords=[{"text": "招牌"}])
    started.review(first_line_wrong)
    order(started)
    later = started.add(1, tasks="weak")
    assert queue("weak") == [images[-1], *later, *images[-2::-1]]


def test_with_all_left_to_chance_nothing_is_scored_or_ordered(campaign, models_folder):
    campaign.set(random_percent=100)
    queued = campaign.add(3, tasks="weak")
    campaign.add(5)
    campaign.post(f"models/{add_version(campaign)}/activate")
    assert select(campaign, full_hours=2 * FULL_HOURS, weak_hours=2 * WEAK_HOURS)["weak"] == 2
    assert (queue("weak")[:3], len(queue())) == (queued, 2)
    assert not ImageScore.objects.exists()
    assert not Job.objects.filter(kind="score").exists()


def test_without_a_model_tasks_are_drawn_at_random(started, monkeypatch):
    started.add(4)
    with refusing_hub(monkeypatch, 404):
        assert select(started, full_hours=FULL_HOURS, weak_hours=1)["weak"] == 3
    assert set(Task.objects.values_list("reason", flat=True)) == {"chance"}


def test_a_second_click_or_attempt_spends_nothing_twice(started, monkeypatch):
    appraised(started.add(9))
    job = started.post("selection", {"full_hours": 3 * FULL_HOURS})
    with refused(409, code="selecting"):
        started.post("selection", {"full_hours": 1})
    with monkeypatch.context() as patch:
        patch.setattr(select_job.ordering, "order_queue", lambda *given, **named: 1 / 0)
        assert run_jobs("select")[0].state == "failed"
    started.admin.post(f"jobs/{job['id']}/retry")
    assert run_jobs("select")[0].report["full"] == len(queue()) == 3


@pytest.mark.parametrize(
    "hours",
    [{}, {"full_hours": -1}, {"weak_hours": "NaN"}, {"full_hours": 1e9}, {"full_hours": 1, "full_count": 1}],
)
def test_hours_that_make_no_sense_are_refused(campaign, hours):
    with refused(400):
        campaign.post("selection", hours)


def test_a_new_model_scores_the_pool_and_makes_way_for_other_jobs(
    transactional_db, campaign, models_folder, monkeypatch
):
    campaign.bring(sign_files(bare=range(5)))
    campaign.post("tasks", {"kind": "weak", "count": 2})
    number = add_version(campaign)
    campaign.post(f"models/{number}/activate")
    monkeypatch.setattr(scoring, "MIN_SECONDS", 0), monkeypatch.setattr(batch_jobs, "BATCH", 2)
    assert run_jobs("score")[0].report == {"version": number, "scored": 2, "left": 3, "ordered": 2}
    assert set(ImageScore.objects.values_list("image", flat=True)) == set(queue("weak"))
    run_jobs("prefill")
    assert run_jobs("score")[0].report["scored"] == 3
    assert {key: campaign.get("learning")[key] for key in ("free", "scored")} == {"free": 3, "scored": 3}
    image = campaign.image(Image.objects.first().pk)
    assert 0 <= image["appraisal"]["doubt"] < 1
    campaign.post("images/erase", {"images": [image["id"]]})
    assert ImageScore.objects.count() == 4
