import json

from annotation.images.models import DuplicateGroup
from annotation.labeling import selectors
from annotation.labeling.models import AcceptedLabel, Annotation, Suggestion
from annotation.learning import training_data
from annotation.projects.models import Project
from mlcore.regions import as_points
from tests.campaign import Campaign, refused, run_jobs
from tests.pictures import box
from tests.signs import sign, sign_files

FIRST, SECOND = box(5, 5, 40, 20), box(50, 30, 90, 50)


def matched(campaign, count):
    """Weak images for whose keyword a model has found two boxes."""
    images = campaign.add(count, weak=True)
    matches = [{"points": points, "text": "招牌", "score": 0.8} for points in (FIRST, SECOND)]
    for label in AcceptedLabel.objects.filter(image__in=images):
        label.image.suggestions.create(
            model_version=0, weak_label=label.annotation, matches=matches, unconfirmed=2
        )
    return images


def answer(campaign, task, *rights, **more):
    boxes = [{"right": right} for right in rights]
    return campaign.ann.post(f"leases/{task['lease']}/submit", {"boxes": boxes} | more)


def test_only_weak_images_with_matches_get_a_task_and_only_one(campaign):
    images = matched(campaign, 2) + campaign.add(1, weak=True) + campaign.add(1)
    assert campaign.get("progress")["confirmable"] == 2
    assert campaign.post("tasks", {"kind": "confirm", "images": images}) == {"count": 2}
    assert campaign.post("tasks", {"kind": "confirm", "count": 5}) == {"count": 0}


def test_the_overview_counts_the_images_that_the_selectors_give(campaign):
    matched(Campaign("Other", campaign.admin), 1)
    in_hand, promoted, held_out, erased, outdated, superseded, _plain = matched(campaign, 7)
    Suggestion.objects.update(unmatched=1)
    campaign.post("tasks", {"kind": "confirm", "images": [in_hand]})
    campaign.post("tasks", {"kind": "full", "images": [promoted]})
    campaign.post("images/erase", {"images": [erased]})
    DuplicateGroup.objects.filter(images=held_out).update(held_out=True)
    earlier = Annotation.objects.create(image_id=outdated, kind="weak", labels=[])
    Suggestion.objects.filter(image=outdated).update(weak_label=earlier)
    Suggestion.objects.create(image_id=superseded, model_version=1)
    project, progress = Project.objects.get(pk=campaign.id), campaign.get("progress")
    assert progress["confirmable"] == selectors.confirmable(project).count() == 2
    assert progress["flagged"] == selectors.flagged(project).count() == 3


def test_a_sheet_holds_twenty_tasks_and_other_kinds_still_two(campaign):
    campaign.post("tasks", {"kind": "confirm", "images": matched(campaign, 22)})
    campaign.add(3, tasks="weak")
    sheets = [campaign.claim(person, "confirm", 20)["assignments"] for person in (campaign.ann, campaign.bob)]
    assert [len(sheet) for sheet in sheets] == [20, 2]
    assert sheets[0][0]["labels"]["boxes"][1] == {"points": SECOND, "text": "招牌", "right": True}
    assert len(campaign.claim(campaign.ann, "weak", 20)["assignments"]) == 2


def test_a_confirmed_box_is_timed_checked_stored_trained_on_and_exported(campaign, clock):
    campaign.post("tasks", {"kind": "confirm", "images": matched(campaign, 2)})
    first, second = campaign.claim(campaign.ann, "confirm", 20)["assignments"]
    clock.advance(seconds=6)
    with refused(400, "each of its 2 boxes"):
        answer(campaign, first, True)
    answer(campaign, first, False, True, activity=[6, 0])
    answer(campaign, second, False, False)
    assert [(row["activity"], row["seconds"]) for row in campaign.get("hours")["rows"]] == [("confirm", 6)]
    assert "boxes" not in json.dumps(campaign.exported("keywords.json")), "not before its chunk is accepted"

    assert campaign.review()["units"] == 4
    export = campaign.export()
    assert [entries[0]["boxes"] for entries in json.loads(export["keywords.json"]).values()] == [[SECOND], []]
    with training_data.Snapshot(Project.objects.get()).for_training(with_unreviewed=False) as train:
        samples = list(train.labels.weak)
    assert [sample.keywords[0].boxes for sample in samples] == [(as_points(SECOND),), ()]
    progress = campaign.get("progress")
    assert progress["confirmable"] == 0
    accepted = {stage["kind"]: stage["accepted"] for stage in progress["stages"]}
    assert accepted == {"full": 0, "weak": 2, "confirm": 2}

    assert campaign.bring(export)["unchanged_labels"] == 2
    copy = Campaign("Copy", campaign.admin)
    copy.bring(export)
    assert copy.export()["keywords.json"] == export["keywords.json"]


def test_a_wrong_answer_comes_back_with_its_remark(campaign):
    campaign.post("tasks", {"kind": "confirm", "images": matched(campaign, 1)})
    answer(campaign, campaign.take(campaign.ann, "confirm"), True, False)
    assert campaign.review(lambda item: [{"kind": "box", "line": 1, "remark": "对的"}])["state"] == "failed"
    again = campaign.take(campaign.ann, "confirm")
    assert [one["right"] for one in again["labels"]["boxes"]] == [True, False]
    assert (again["round"], again["faults"][0]["remark"]) == (2, "对的")


def test_a_weak_submit_cannot_confirm_its_own_boxes(campaign):
    campaign.set(working_alone=True)
    campaign.add(1, tasks="weak")
    campaign.submit(
        campaign.ann, campaign.take(campaign.ann, "weak"), keywords=[{"text": "招牌", "boxes": [FIRST]}]
    )
    assert list(campaign.exported("keywords.json").values()) == [[{"transcription": "招牌"}]]


def test_promotion_shows_a_confirmed_box_and_not_a_rejected_one(transactional_db, campaign, models_folder):
    campaign.set(working_alone=True)
    campaign.bring(sign_files(weak=[1, 3]))
    run_jobs("prefill")
    assert campaign.post("tasks", {"kind": "confirm", "count": 2}) == {"count": 2}
    sheet = campaign.claim(campaign.ann, "confirm", 20)["assignments"]
    for task, right in zip(sheet, (True, False), strict=True):
        answer(campaign, task, right)
    campaign.post("tasks", {"kind": "full", "count": 2, "promote": True})
    run_jobs("prefill")

    kept, rejected = (
        task["labels"]["lines"] for task in campaign.claim(campaign.ann, "full", 2)["assignments"]
    )
    assert (kept[0]["status"], kept[0]["text"]) == ("confirmed", sign(1).keyword.text)
    assert kept[0]["points"] == sheet[0]["labels"]["boxes"][0]["points"]
    assert {line["status"] for line in rejected} == {"suggested"}
