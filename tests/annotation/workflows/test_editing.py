import pytest

from annotation.costs.models import Piece, TimeEntry
from annotation.labeling.models import Annotation
from annotation.projects.models import Project
from annotation.review.services import referrals
from mlcore.typo_detection import SuspectedTypo
from tests.annotation.workflows.invariants import assert_consistent
from tests.campaign import first_line_corrected, first_line_wrong, image_of, refused, rows_of, run_jobs
from tests.pictures import as_json, box, lsvt_line


def submit(campaign, *texts, person=None):
    task = campaign.take(person := person or campaign.ann)
    person.post(f"leases/{task['lease']}/submit", {"lines": rows_of(*texts)})
    return image_of(task)


@pytest.fixture
def in_review(campaign):
    campaign.set(pass_percent=50)
    campaign.add(1, tasks="full")
    return submit(campaign, "1O1", "面馆")


@pytest.fixture
def accepted(campaign, in_review):
    campaign.review()
    return in_review


def exported_texts(campaign, **options):
    return [line["transcription"] for lines in campaign.exported(**options).values() for line in lines]


def paid():
    return list(Piece.objects.exclude(task=None).order_by("pk").values_list("user__username", "items"))


def changes(annotation):
    return [
        tuple(one[side] and one[side]["text"] for side in ("before", "after"))
        for one in annotation["differences"]
    ]


def test_an_edit_is_a_revision_under_its_editors_name_and_leaves_pay_chunks_and_releases(campaign, accepted):
    campaign.post("releases", {"name": "v1"})
    run_jobs("release")
    chunks = campaign.chunks()
    campaign.edit(accepted, "101", "面馆", "新增", by=campaign.rae)

    edit, original = campaign.image(accepted)["annotations"]
    assert (edit["author"], edit["change"], edit["accepted"], original["author"]) == (
        "rae",
        "edited",
        True,
        "ann",
    )
    assert changes(edit) == [("1O1", "101"), (None, "新增")]
    assert (exported_texts(campaign), exported_texts(campaign, release="v1")) == (
        ["101", "面馆", "新增"],
        ["1O1", "面馆"],
    )
    assert (paid(), campaign.chunks()) == ([("ann", 1)], chunks)
    assert campaign.get("audit?topic=edits")["results"][0]["actor"] == "rae"
    assert_consistent()


def test_any_revision_can_be_restored_unless_the_label_has_changed_unseen(campaign, accepted):
    first = campaign.image(accepted)["annotations"][0]["id"]
    seen = campaign.edit(accepted, "101")
    latest = campaign.edit(accepted, "102")
    with refused(409, code="changed"):
        campaign.admin.post(f"labels/{first}/restore", {"expected": seen})
    for _twice in range(2):
        campaign.admin.post(f"labels/{first}/restore", {"expected": latest})
    restored, *earlier = campaign.image(accepted)["annotations"]
    assert (restored["change"], changes(restored), len(earlier)) == (
        "restored",
        [("102", "1O1"), (None, "面馆")],
        3,
    )


def test_two_people_who_edit_at_once_lose_nothing(campaign, accepted):
    mine, theirs, late = (campaign.open_edit(accepted) for _ in range(3))
    campaign.admin.post(f"edits/{theirs['id']}/save", {"lines": rows_of("101", "面馆")})
    saved = [
        campaign.admin.post(f"edits/{mine['id']}/save", {"lines": rows_of("1O1", "饭馆")}) for _ in range(2)
    ]
    assert (campaign.texts(accepted), saved[0]) == (["101", "饭馆"], saved[1])
    with refused(409, code="changed"):
        campaign.admin.post(f"edits/{late['id']}/save", {"lines": rows_of("111", "面馆")})
    campaign.admin.post(f"edits/{late['id']}/save", {"lines": rows_of("111", "面馆"), "overwrite": True})
    assert campaign.texts(accepted) == ["111", "饭馆"]


def test_a_spot_check_judges_the_annotators_own_work_and_then_both_changes_count(campaign, in_review):
    campaign.edit(in_review, "1O1", "饭馆")
    check = campaign.review(first_line_corrected)
    assert [line["text"] for line in check["seen"][0]["labels"]["lines"]] == ["1O1", "面馆"]
    assert (check["state"], check["wrong"], exported_texts(campaign)) == ("passed", 1, ["改正", "饭馆"])
    assert paid() == [("ann", 1)]
    assert_consistent()


def test_rework_opens_with_the_edit_that_waited_and_cannot_be_edited_meanwhile(campaign, in_review):
    campaign.edit(in_review, "1O1", "饭馆")
    campaign.review(first_line_wrong)
    with refused(409, code="in_rework"):
        campaign.open_edit(in_review)
    assert [line["text"] for line in campaign.take(campaign.ann)["labels"]["lines"]] == ["1O1", "饭馆"]
    submit(campaign, "101", "饭店")
    assert campaign.review()["seen"][0]["earlier_faults"][0]["remark"] == "错字"
    assert exported_texts(campaign) == ["101", "饭店"]


def test_an_overturned_correction_does_not_undo_a_later_edit(campaign, in_review):
    campaign.review(first_line_corrected)
    campaign.edit(in_review, "101", "面馆")
    [fault] = campaign.ann.get(f"{campaign.path}/feedback")["results"]
    campaign.ann.post(f"faults/{fault['id']}/dispute", {"reason": "没错"})
    [dispute] = campaign.get("disputes")["results"]
    campaign.admin.post(f"disputes/{dispute['dispute']['id']}/decision", {"overturn": True})
    assert exported_texts(campaign) == ["101", "面馆"]


def test_text_under_a_blur_is_not_shown_to_an_editor_and_survives_the_edit(campaign, accepted):
    campaign.cover(accepted, rows_of("")[0]["points"])
    opened = campaign.open_edit(accepted, campaign.rae)
    hidden, shown = opened["labels"]["lines"]
    assert (hidden["text"], hidden["illegible"]) == ("", True)
    campaign.rae.post(f"edits/{opened['id']}/save", {"lines": [hidden, shown | {"text": "饭馆"}]})
    assert campaign.texts(accepted) == ["1O1", "饭馆"]


def test_a_plate_that_an_edit_reveals_is_blurred(campaign, accepted):
    campaign.edit(accepted, "京A12345", None, None, "面馆")
    assert [cover["kind"] for cover in campaign.image(accepted)["covers"]] == ["plate"]


def test_a_weak_label_can_be_edited(campaign):
    [image] = campaign.add(1, weak=True)
    opened = campaign.open_edit(image, kind="weak")
    keywords = [*opened["labels"]["keywords"], {"text": "分店", "mask": box()}]
    campaign.admin.post(f"edits/{opened['id']}/save", {"keywords": keywords})
    assert [one["text"] for one in campaign.accepted(image)[0]["keywords"]] == ["招牌", "分店"]
    with refused(409, code="no_label"):
        campaign.open_edit(image)


def test_time_in_the_editor_counts_as_review(campaign, accepted, clock):
    opened = campaign.open_edit(accepted, campaign.rae)
    clock.advance(seconds=30)
    campaign.rae.post(f"edits/{opened['id']}/save", {"lines": rows_of("101"), "activity": [50, 20, 0]})
    [(activity, milliseconds)] = TimeEntry.objects.values_list("activity", "milliseconds")
    assert (activity, milliseconds) == ("review", pytest.approx(30_000, abs=2))


def test_editing_a_gold_label_scores_its_answers_again_and_its_testees_cannot_open_it(campaign):
    [gold] = campaign.labelled(["1O1"])
    campaign.post("gold/add", {"kind": "full", "images": [gold]})
    campaign.add(1, tasks="full")
    campaign.set(qualification_tasks=1, gold_bar_percent=0)
    campaign.take(campaign.rae)
    with refused(404):
        campaign.open_edit(gold, campaign.rae)
    assert campaign.lines(campaign.rae)["count"] == 0
    submit(campaign, "101")
    assert campaign.get("gold")["results"][0]["wrong"] == 1
    campaign.edit(gold, "101")
    assert campaign.get("gold")["results"][0]["wrong"] == 0


def test_a_suspicious_line_stays_queued_through_an_edit_of_another(campaign, accepted):
    label = Annotation.objects.get()
    suspects = [referrals.Suspicion(label.pk, SuspectedTypo(at, 0.5, "读")) for at in (0, 1)]
    referrals.queue_suspicious(Project.objects.get(), [label.pk], suspects)
    held = campaign.item(queue="suspicious")
    campaign.edit(accepted, None, "面馆")
    with refused(409, "edited this label"):
        campaign.verdict(held)
    item = campaign.item(queue="suspicious")
    assert (item["total"], item["line"], item["labels"]["lines"][0]["text"]) == (1, 0, "面馆")
    campaign.verdict(item, item["proposals"])
    assert exported_texts(campaign) == ["读"]


def test_a_persons_work_goes_to_rework_with_a_remark_and_is_paid_once(campaign, accepted):
    campaign.labelled(["别人的"])
    campaign.edit(accepted, "1O1", "饭馆")
    asked = {"to": "rework", "person": campaign.ann.user.pk, "remark": "零不是 O"}
    assert [campaign.rae.post(f"{campaign.path}/send-back", asked)["count"] for _ in range(2)] == [1, 0]
    assert (exported_texts(campaign), campaign.take(campaign.bob)) == (["别人的"], None)
    task = campaign.take(campaign.ann)
    assert (task["sent_back"], task["labels"]["lines"][1]["text"]) == (
        {"by": "rae", "remark": "零不是 O"},
        "饭馆",
    )
    submit(campaign, "101", "饭馆")
    assert campaign.review()["seen"][0]["sent_back"]["remark"] == "零不是 O"
    assert paid() == [("ann", 1), ("ann", -1), ("ann", 1)]
    assert "sent_to_rework" in [event["what"] for event in campaign.image(accepted)["history"]]
    assert_consistent()


def test_a_label_sent_to_review_is_shown_as_it_stands_and_counts_for_no_chunk(campaign, in_review):
    campaign.review(first_line_corrected)
    chunks, asked = campaign.chunks(), {"to": "review", "images": [in_review], "remark": "看第二行"}
    assert [campaign.post("send-back", asked)["count"] for _ in range(2)] == [1, 0]
    item = campaign.item(queue="requested")
    assert (item["labels"]["lines"][0]["text"], item["sent_back"]["remark"]) == ("改正", "看第二行")
    campaign.verdict(item, [{"kind": "text", "line": 1, "correction": {"text": "饭馆"}}])
    assert (exported_texts(campaign), campaign.chunks()) == (["改正", "饭馆"], chunks)
    assert_consistent()


def test_an_import_replaces_peoples_labels_only_when_told_to(campaign, accepted):
    campaign.add(1, tasks="full")
    waiting = submit(campaign, "2O2")
    files = {"x.json": as_json({campaign.image(pk)["name"]: [lsvt_line("对")] for pk in (accepted, waiting)})}
    assert "--replace-labels" in campaign.bring(files)["problems"][0]
    reports = [campaign.bring(files, replace_labels=True) for _ in range(2)]
    assert [(one["replaced_labels"], one["unchanged_labels"]) for one in reports] == [(2, 0), (0, 2)]
    assert campaign.image(accepted)["annotations"][0]["change"] == "imported"
    campaign.review()
    assert (exported_texts(campaign), paid()) == (["对", "对"], [("ann", 1)] * 2)
    assert_consistent()


def test_an_import_does_not_replace_an_edit_of_an_imported_label_unasked(campaign):
    [image] = campaign.labelled(["1O1"])
    campaign.edit(image, "101")
    report = campaign.bring({"x.json": as_json({campaign.image(image)["name"]: [lsvt_line("1O1")]})})
    assert (report["problem_count"], campaign.texts(image)) == (1, ["101"])


def amend(campaign, *texts):
    opened = campaign.ann.post(f"{campaign.path}/reopen", {"kind": "full"})
    campaign.ann.post(f"edits/{opened['id']}/save", {"lines": rows_of(*texts)})
    return opened


def test_an_annotator_amends_their_last_submit_until_its_chunk_closes(campaign):
    campaign.add(3, tasks="full")
    with refused(409, code="no_label"):
        amend(campaign, "无")
    submit(campaign, "一"), submit(campaign, "2O2")
    assert amend(campaign, "202")["labels"]["lines"][0]["text"] == "2O2"
    late = campaign.ann.post(f"{campaign.path}/reopen", {"kind": "full"})
    campaign.rae.post(f"chunks/{campaign.chunks()[0]['id']}/close")
    with refused(409, code="too_late"):
        campaign.ann.post(f"edits/{late['id']}/save", {"lines": rows_of("晚")})
    seen = campaign.review()["seen"]
    assert sorted(item["labels"]["lines"][0]["text"] for item in seen) == ["202", "一"]
    assert (paid(), campaign.chunks()[0]["size"]) == ([("ann", 1)] * 2, 2)
    assert_consistent()


def test_a_gold_answer_is_reopened_like_any_other_and_scored_again(campaign):
    [gold] = campaign.labelled(["101"])
    campaign.post("gold/add", {"kind": "full", "images": [gold]})
    campaign.add(1, tasks="full")
    submit(campaign, "1O1")
    assert amend(campaign, "101")["labels"]["lines"][0]["text"] == "1O1"
    [row] = campaign.get("gold")["results"]
    assert (row["answers"], row["wrong"], campaign.texts(gold)) == (1, 0, ["101"])


def test_somebody_who_works_alone_amends_the_accepted_label(campaign):
    campaign.set(working_alone=True)
    campaign.add(1, tasks="full")
    submit(campaign, "1O1")
    amend(campaign, "1"), amend(campaign, "101")
    assert exported_texts(campaign) == ["101"]
    assert_consistent()


def test_a_reviewer_sees_no_gold_label_and_no_answer_to_one_can_be_restored(campaign, accepted):
    campaign.post("gold/add", {"kind": "full", "images": [accepted]})
    assert (campaign.lines(campaign.rae)["count"], campaign.lines()["count"]) == (0, 2)
    campaign.add(1, tasks="full")
    assert submit(campaign, "错", person=campaign.bob) == accepted
    with refused(400, "was never the label"):
        campaign.admin.post(f"labels/{campaign.image(accepted)['annotations'][0]['id']}/restore")


def test_a_reviewer_can_neither_edit_their_own_work_nor_review_what_they_sent(campaign, accepted):
    campaign.rae.post(f"{campaign.path}/send-back", {"images": [accepted], "to": "review"})
    assert campaign.item(queue="requested") is None
    assert campaign.item(campaign.admin, "requested")
    campaign.add(1, tasks="full")
    with refused(409, code="own_work"):
        campaign.open_edit(submit(campaign, "自己", person=campaign.rae), campaign.rae)
