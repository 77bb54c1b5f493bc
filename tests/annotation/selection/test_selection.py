from collections import Counter

import numpy as np
import pytest

from annotation.images import batch_jobs
from annotation.images.models import DuplicateGroup, Image
from annotation.jobs.models import Job
from annotation.labeling.models import AcceptedLabel, ImageScore, Suggestion, Task
from annotation.selection import scoring, select_job
from mlcore.selection.ranking import stable_uniform
from tests.annotation.learning.versions import add_version, appraised
from tests.campaign import first_line_wrong, image_of, refused, run_jobs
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


def test_each_image_gets_the_cheapest_work_that_teaches_something(started):
    (known,) = appraised(started.add(1), unread=0)
    (unread,) = appraised(started.add(1), route="unread", headline=0.9, unread=9)
    (undetected,) = appraised(started.add(1), route="undetected", undetected=3)
    doubtful, unmatched, matched = appraised(started.add(3, weak=True), route="unread", unread=0)
    for image_id, fields in (
        (doubtful, {"doubt": 0.5}),
        (unmatched, {"unmatched": 1}),
        (matched, {"doubt": 0.01}),
    ):
        boxes = [] if image_id == unmatched else [line() | {"score": 0.5}]
        weak = AcceptedLabel.objects.get(image=image_id).annotation
        Suggestion.objects.create(
            image_id=image_id,
            model_version=0,
            weak_label=weak,
            matches=boxes,
            unconfirmed=len(boxes),
            **fields,
        )
    report = select(started, full_hours=2 * FULL_HOURS, weak_hours=1, confirm_hours=1)
    assert [report[kind] for kind in ("full", "weak", "confirm")] == [2, 1, 1]
    assert [why(started, one)[:2] for one in (unread, undetected, doubtful, unmatched)] == [
        ("weak", "unread"), ("full", "undetected"), ("confirm", "doubtful"), ("full", "unmatched"),
    ]  # fmt: skip
    assert started.image(known)["choices"] == started.image(matched)["choices"] == []
    assert len(started.take(started.ann, "confirm")["labels"]["boxes"]) == 1


def test_the_model_chooses_only_train_and_chance_keeps_its_share(started):
    started.set(random_percent=20, train_parts=1)
    easy, hard = appraised(started.add(30), unread=0.1), appraised(started.add(30), unread=9)
    assert select(started, full_hours=25 * FULL_HOURS)["full"] == 25
    tasks = Task.objects.select_related("image__group")
    by_model = [task for task in tasks if task.reason != "chance"]
    assert len(by_model) == 20
    assert {(task.image_id in hard, task.image.group.split) for task in by_model} == {(True, "train")}
    by_chance = {task.image_id: task.image.group.split for task in tasks if task.reason == "chance"}
    assert set(by_chance.values()) == {"train", "val", "test"}
    assert by_chance.keys() & set(easy)


def test_until_there_is_a_val_split_chance_chooses_every_full_image(campaign):
    appraised(campaign.add(6), unread=0.1), appraised(campaign.add(6), unread=9)
    select(campaign, full_hours=6 * FULL_HOURS)
    assert Counter(DuplicateGroup.objects.exclude(split="").values_list("split", flat=True)) == {
        "train": 4,
        "val": 1,
        "test": 1,
    }


def test_what_the_model_has_passed_over_never_goes_to_val(started):
    started.set(random_percent=20, train_parts=1)
    appraised(started.add(40))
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


def test_a_photo_in_which_nothing_is_found_goes_before_those_that_are_read_well(started):
    appraised(started.add(3), unread=0.1)
    blank = appraised(started.add(1), boxes=0, unread=0, route="undetected")
    select(started, full_hours=FULL_HOURS)
    assert queue() == blank


def test_a_first_run_sets_aside_nothing_that_a_model_chose(campaign):
    campaign.set(random_percent=0, val_parts=0, working_alone=True)
    appraised(campaign.add(3))
    select(campaign, full_hours=1)
    campaign.label(campaign.ann, 3)
    with refused(409, code="no_val"):
        campaign.post("training", {})


def test_the_hours_are_predicted_from_the_ledger(started, clock):
    started.set(working_alone=True)
    timed = started.add(12, tasks="full")
    boxes = dict(zip(timed, [1, 9] * 6, strict=True))
    for image_id in timed:
        appraised([image_id], boxes=boxes[image_id])
        task = started.take(started.ann)
        clock.advance(seconds=(seconds := 5 * boxes[image_of(task)]))
        started.submit(started.ann, task, activity=[seconds, 0])
    quick, _slow = appraised(started.add(3), boxes=1), appraised(started.add(3), boxes=9)
    report = select(started, full_hours=25 / 3600)
    assert sorted(queue()) == quick
    assert 3600 * report["full_hours"] == pytest.approx(18, abs=5)
    assert why(started, quick[0]) == ("full", "ranked", "quick")


def test_the_queue_follows_the_scores_but_for_val_rework_and_later_tasks(started):
    started.set(val_parts=0, test_parts=0, full_chunk_size=1, rework_by="anyone")
    images = started.add(8, tasks="full")
    for unread, image_id in enumerate(images):
        appraised([image_id], unread=unread)
    assert order(started)["ordered"] == 8
    assert queue() == images[::-1]
    started.label(started.ann, 1), started.review(first_line_wrong)
    (val,) = appraised(started.add(1, tasks="full", split="val"), unread=99)
    order(started)
    assert why(started, val) == ("full", "", "chance")
    later = started.add(1, tasks="full")
    assert [one for one in queue() if one != val] == [images[-1], *later, *images[-2::-1]]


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
    assert image["appraisal"]["boxes"] > 0
    campaign.post("images/erase", {"images": [image["id"]]})
    assert ImageScore.objects.count() == 4
